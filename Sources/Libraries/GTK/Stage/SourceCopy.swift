import CGTK
import PeekPopGLib
import PeekPopKit

/// A live picture of a part of the window, to be drawn above the dimming.
///
/// It pictures the window's whole content, because a widget such as a label has no background of its own.
final class SourceCopy {
  let widget: Widget
  /// The part that it shows, in the layer's coordinates.
  var rect: Rect {
    didSet { gtk_widget_queue_allocate(widget) }
  }

  init(of rect: Rect, around source: Widget, in layer: WindowLayer) {
    self.rect = rect
    let content = Array(source.lineage.prefix { $0 != layer.window }).last
    let paintable = gtk_widget_paintable_new(content)
    let picture: Widget = gtk_picture_new_for_paintable(paintable)
    if let paintable { g_object_unref(paintable.raw) }
    var whole = content?.bounds(in: layer.window) ?? rect
    whole.x -= layer.frame.x
    whole.y -= layer.frame.y
    weak var copy: SourceCopy?
    widget = .freeLayout { [whole] _ in
      guard let part = copy?.rect else { return }
      picture.place(in: Rect(x: whole.x - part.x, y: whole.y - part.y, width: whole.width, height: whole.height))
    }
    gtk_box_append(widget.styled("background", "peekpop-source").cast(), picture)
    copy = self
  }
}
