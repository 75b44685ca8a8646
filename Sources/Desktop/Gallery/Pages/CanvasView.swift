import CGTK
import PeekPopGTK
import PeekPopKit

/// A canvas whose brush follows raw force, with a meter below it.
final class CanvasView {
  private struct Dab {
    var from: Point
    var to: Point
    var force: Double
  }

  /// What a mouse paints with.
  private static let plainForce = 0.3

  let widget = Widget.column(spacing: 10)
  private let context: PageContext
  private lazy var area = Widget.drawing { [self] painter, _ in draw(with: painter) }
  private let meter: Widget = gtk_progress_bar_new()
  private let reading = Widget.label("No touch").styled("dim-label")
  private var dabs: [Dab] = []
  private var bitmap: Bitmap?
  /// Where the brush is while it is down.
  private var brush: Point?
  /// Nil while no finger is on a device that senses it.
  private var force: Double?
  private var subscription: PressRouter.Subscription?

  init(_ context: PageContext) {
    self.context = context
    let clear: Widget = gtk_button_new_with_label("Clear")
    clear.on("clicked") { [self] _ in
      dabs = []
      bitmap = nil
      gtk_widget_queue_draw(area)
    }
    gtk_widget_set_valign(meter, GTK_ALIGN_CENTER)
    widget.append(area.expanding().clipped("card"))
    widget.append(.row(spacing: 12, reading.sized(width: 100), meter.expanding(vertically: false), clear))
    followDrags()
    // The daemon streams force only while someone wants it.
    area.on("map") { [self] _ in subscription = context.router.observeForce(feel) }
    area.on("unmap") { [self] _ in
      subscription = nil
      force = nil
    }
  }

  private func followDrags() {
    let drag = area.add(gtk_gesture_drag_new())
    var start = Point(x: 0, y: 0)
    drag.on("drag-begin") { [self] in
      gtk_gesture_set_state(drag, GTK_EVENT_SEQUENCE_CLAIMED)
      start = Point(x: $0.double(0), y: $0.double(1))
      paint(to: start)
    }
    drag.on("drag-update") { [self] in paint(to: Point(x: start.x + $0.double(0), y: start.y + $0.double(1))) }
    drag.on("drag-end") { [self] _ in brush = nil }
  }

  private func feel(_ sample: ForceSample) {
    force = sample.fingers > 0 && sample.device.sensing != .nothing ? sample.force : nil
    gtk_progress_bar_set_fraction(meter.opaque, sample.force)
    reading.text = "No touch"
    if force != nil, let raw = sample.rawForce, let maximum = sample.device.maximumForce {
      reading.text = "\(Int(raw)) of \(Int(maximum))"
      if let brush { paint(to: brush) }
    }
    context.trace("force \(reading.text)")
  }

  private func paint(to point: Point) {
    let dab = Dab(from: brush ?? point, to: point, force: force ?? Self.plainForce)
    brush = point
    dabs.append(dab)
    if let bitmap { draw(dab, with: bitmap.painter) }
    gtk_widget_queue_draw(area)
  }

  private func draw(with painter: Painter) {
    if bitmap?.suits(area) != true {
      let fresh = Bitmap(for: area)
      for dab in dabs { draw(dab, with: fresh.painter) }
      bitmap = fresh
    }
    bitmap?.draw(with: painter)
  }

  private func draw(_ dab: Dab, with painter: Painter) {
    let colour = (0x2aa9e0 as Colour).mixed(with: 0xd6287c, dab.force)
    painter.line(from: dab.from, to: dab.to, width: 1 + 44 * dab.force * dab.force, colour)
  }
}
