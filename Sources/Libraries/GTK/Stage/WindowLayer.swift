import CGTK
import PeekPopGLib
import PeekPopKit

/// A widget on top of everything in a window, the title bar included.
///
/// A popover could not dim the window, and a `GtkOverlay` would have to be put there by the app. A window draws any
/// child but lays out only its own, so the layer is laid out here, after the window.
final class WindowLayer {
  let window: Widget
  let widget: Widget
  /// The layer is gone for good, by `remove()` or with its window.
  private(set) var isRemoved = false
  private var handlers: [(emitter: gpointer, id: gulong)] = []

  init?(in window: Widget, arrange: @escaping (Size) -> Void) {
    guard gtk_widget_get_mapped(window) != 0, let surface = gtk_native_get_surface(window.opaque) else { return nil }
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

  func add(_ child: Widget) { gtk_box_append(widget.cast(), child) }

  func remove() {
    guard !isRemoved else { return }
    isRemoved = true
    for (emitter, id) in handlers { g_signal_handler_disconnect(emitter, id) }
    gtk_widget_unparent(widget)
    gtk_widget_queue_draw(window)
  }

  private func fillWindow() { widget.place(in: Rect(x: 0, y: 0, width: window.size.width, height: window.size.height)) }
}
