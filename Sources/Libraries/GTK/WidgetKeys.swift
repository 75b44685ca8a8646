import CGTK
import PeekPopGLib
import PeekPopKit

/// The keys that peek at what has the focus, and those that work a preview.
final class WidgetKeys {
  private let widget: Widget
  private let input: ViewInput
  /// A preview that a press has opened must get the keys wherever the focus is.
  private var capture: (window: Widget, controller: OpaquePointer)?

  init(_ widget: Widget, reportingTo input: ViewInput) {
    self.widget = widget
    self.input = input
    widget.add(gtk_event_controller_key_new()).answer("key-pressed") { [weak self] in
      Keystroke($0).peeks && self?.peek() == true
    }
  }

  func captureWindow() {
    guard capture == nil, let window: Widget = gtk_widget_get_root(widget)?.cast() else { return }
    let controller = window.add(gtk_event_controller_key_new(), phase: GTK_PHASE_CAPTURE)
    controller.answer("key-pressed") { [weak self] in self?.workPreview(with: Keystroke($0)) ?? false }
    capture = (window, controller)
  }

  func releaseWindow() {
    if let capture { gtk_widget_remove_controller(capture.window, capture.controller) }
    capture = nil
  }

  private func peek() -> Bool {
    guard let point = gtk_root_get_focus(gtk_widget_get_root(widget))?.bounds(in: widget)?.center else { return false }
    input.width = widget.size.width
    return input.keyboardPeek(at: point)
  }

  /// While a preview shows, it takes every key but the app's shortcuts.
  private func workPreview(with keystroke: Keystroke) -> Bool {
    guard input.isPeeking, !keystroke.isShortcut else { return false }
    if let key = keystroke.meaning { input.keyPressed(key) }
    return true
  }
}

private struct Keystroke {
  private let value: Int32
  private let isShifted: Bool
  let isShortcut: Bool

  init(_ arguments: SignalArguments) {
    value = Int32(truncatingIfNeeded: arguments.unsigned(0))
    let modifiers = arguments.flags(2) & gtk_accelerator_get_default_mod_mask().rawValue
    isShifted = modifiers == GDK_SHIFT_MASK.rawValue
    isShortcut = modifiers != 0 && !isShifted
  }

  var peeks: Bool { value == GDK_KEY_Menu || isShifted && (value == GDK_KEY_space || value == GDK_KEY_F10) }

  var meaning: ViewInput.Key? {
    switch value {
    case GDK_KEY_Return, GDK_KEY_KP_Enter, GDK_KEY_ISO_Enter: .open
    case GDK_KEY_Escape: .dismiss
    case GDK_KEY_Left, GDK_KEY_KP_Left: .left
    case GDK_KEY_Right, GDK_KEY_KP_Right: .right
    case GDK_KEY_Up, GDK_KEY_KP_Up, GDK_KEY_ISO_Left_Tab: .up
    case GDK_KEY_Down, GDK_KEY_KP_Down, GDK_KEY_Tab: .down
    default: nil
    }
  }
}
