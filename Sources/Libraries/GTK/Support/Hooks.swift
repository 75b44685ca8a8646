import CGTK
import PeekPopGLib

/// Event controllers and signal handlers that can be taken off their widgets again, even from inside one of them.
final class Hooks {
  private var controllers: [OpaquePointer] = []
  private var handlers: [(widget: Widget, id: gulong)] = []

  func add(_ controller: OpaquePointer, to widget: Widget, phase: GtkPropagationPhase) -> OpaquePointer {
    g_object_ref(controller.raw)
    gtk_event_controller_set_name(controller, Self.name)
    controllers.append(controller)
    return widget.add(controller, phase: phase)
  }

  /// Call ``removeAll()`` before the widget is finalized.
  func on(_ signal: String, of widget: Widget, _ handler: @escaping () -> Void) {
    handlers.append((widget, widget.on(signal) { _ in handler() }))
  }

  func removeAll() {
    for (widget, id) in handlers where g_signal_handler_is_connected(widget, id) != 0 {
      g_signal_handler_disconnect(widget, id)
    }
    handlers = []
    let removed = controllers
    controllers = []
    for controller in removed {
      gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_NONE)
      // GTK may be going through the widget's controllers just now.
      runLater {
        if let widget = gtk_event_controller_get_widget(controller) { gtk_widget_remove_controller(widget, controller) }
        g_object_unref(controller.raw)
      }
    }
  }

  static func isOurs(_ controller: OpaquePointer) -> Bool {
    g_strcmp0(gtk_event_controller_get_name(controller), name) == 0
  }

  private static let name = "peekpop"
}

extension Widget {
  var controllers: [OpaquePointer] {
    guard let model = gtk_widget_observe_controllers(self) else { return [] }
    defer { g_object_unref(model.raw) }
    return items(of: model)
  }
}

/// The items of a list model whose owner keeps them alive.
func items(of model: OpaquePointer) -> [OpaquePointer] {
  (0..<g_list_model_get_n_items(model)).compactMap { index in
    guard let item = g_list_model_get_item(model, index) else { return nil }
    g_object_unref(item)
    return OpaquePointer(item)
  }
}
