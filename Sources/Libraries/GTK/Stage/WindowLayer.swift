import CGTK
import PeekPopGLib
import PeekPopKit

/// A widget on top of everything in a window, the title bar included, or in a popover.
///
/// A popover could not dim the window, and a `GtkOverlay` would have to be put there by the app. A window draws any
/// child but lays out only its own, so the layer is laid out here, after the window.
final class WindowLayer {
  /// The window, or the widget that holds a popover's content. A popover itself draws no other child.
  let window: Widget
  let widget: Widget
  /// The layer is gone for good, by `remove()` or with its window.
  private(set) var isRemoved = false
  private var handlers: [(emitter: gpointer, id: gulong)] = []

  init?(over source: Widget, arrange: @escaping (Size) -> Void) {
    guard let native = gtk_widget_get_native(source), let surface = gtk_native_get_surface(native),
      let window = native.isInstance(of: gtk_popover_get_type())
        ? gtk_widget_get_first_child(native.cast()) : native.cast(),
      gtk_widget_get_mapped(window) != 0
    else { return nil }
    self.window = window
    widget = .freeLayout(arrange: arrange).styled("peekpop-stage")
    g_object_ref_sink(widget)
    gtk_widget_insert_before(widget, window, nil)
    handlers = [
      (surface.raw, surface.on("layout", after: true) { [weak self] _ in self?.fillWindow() }),
      (window.raw, window.on("unmap") { [weak self] _ in self?.remove() }),
    ]
  }

  deinit {
    remove()
    g_object_unref(widget)
  }

  /// What the layer covers, in the coordinates of `window`. In a popover that includes the padding.
  var frame: Rect {
    let inside = Rect(x: 0, y: 0, width: window.size.width, height: window.size.height)
    return window.isInstance(of: gtk_window_get_type()) ? inside : window.bounds(in: window) ?? inside
  }

  /// `rect` of `source`, or all of it, in the layer's coordinates and without what is scrolled out of sight.
  func visiblePart(_ rect: Rect?, of source: Widget) -> Rect? {
    guard !isRemoved, var part = source.bounds(in: window) else { return nil }
    if let rect, let origin = source.convert(Point(x: rect.x, y: rect.y), to: window) {
      part = Rect(x: origin.x.rounded(), y: origin.y.rounded(), width: rect.width, height: rect.height)
    }
    let clippers = source.lineage.prefix { $0 != window }.filter { gtk_widget_get_overflow($0) == GTK_OVERFLOW_HIDDEN }
    part = (clippers.compactMap { $0.bounds(in: window) } + [frame]).reduce(part) { $0.clipped(to: $1) }
    return Rect(x: part.x - frame.x, y: part.y - frame.y, width: part.width, height: part.height)
  }

  func add(_ child: Widget) { gtk_box_append(widget.cast(), child) }

  func remove() {
    guard !isRemoved else { return }
    isRemoved = true
    for (emitter, id) in handlers { g_signal_handler_disconnect(emitter, id) }
    gtk_widget_unparent(widget)
    gtk_widget_queue_draw(window)
  }

  private func fillWindow() { widget.place(in: frame) }
}
