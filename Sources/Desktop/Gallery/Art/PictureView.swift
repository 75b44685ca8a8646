import CGTK
import PeekPopGTK
import PeekPopKit

/// An image in memory that follows a widget's size and scale.
final class Bitmap {
  let size: Size
  let painter: Painter
  private let scale: Int32
  private let surface: OpaquePointer?

  init(for widget: Widget) {
    size = widget.size
    scale = gtk_widget_get_scale_factor(widget)
    surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, Int32(size.width) * scale, Int32(size.height) * scale)
    cairo_surface_set_device_scale(surface, Double(scale), Double(scale))
    painter = Painter(cairo: cairo_create(surface))
  }

  deinit {
    cairo_destroy(painter.cairo)
    cairo_surface_destroy(surface)
  }

  func suits(_ widget: Widget) -> Bool { size == widget.size && scale == gtk_widget_get_scale_factor(widget) }

  func draw(with other: Painter) {
    cairo_set_source_surface(other.cairo, surface, 0, 0)
    cairo_paint(other.cairo)
  }
}

/// Shows a landscape. GTK would replay every stroke in every frame of an animation, so it is drawn into a bitmap.
final class PictureView {
  var landscape: Landscape {
    didSet {
      bitmap = nil
      gtk_widget_queue_draw(widget)
    }
  }

  /// The widget keeps this object alive.
  private(set) lazy var widget = Widget.drawing { [self] painter, _ in draw(with: painter) }
  private var bitmap: Bitmap?

  init(_ landscape: Landscape) { self.landscape = landscape }

  private func draw(with painter: Painter) {
    if bitmap?.suits(widget) != true {
      let fresh = Bitmap(for: widget)
      landscape.draw(with: fresh.painter, size: fresh.size)
      bitmap = fresh
    }
    bitmap?.draw(with: painter)
  }
}
