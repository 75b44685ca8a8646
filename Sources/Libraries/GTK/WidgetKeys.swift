import CGTK
import PeekPopGLib
import PeekPopKit

/// The keys that peek at what has the focus, and those that work a preview.
final class WidgetKeys {
  private let widget: Widget
  private let input: ViewInput
  private let hooks = Hooks()
  /// On the row that the widget is in, which has the focus in its place.
  private let rowHooks = Hooks()
  /// A preview that a press has opened must get the keys wherever the focus is.
  private let windowHooks = Hooks()

  init(_ widget: Widget, reportingTo input: ViewInput) {
    self.widget = widget
    self.input = input
    listen(on: widget, phase: GTK_PHASE_BUBBLE, with: hooks)
    listen(on: widget, phase: GTK_PHASE_CAPTURE, with: hooks)
  }

  func setVisible(_ isVisible: Bool) {
    rowHooks.removeAll()
    windowHooks.removeAll()
    for row in widget.lineage.dropFirst() where isVisible && row.isRow {
      listen(on: row, phase: GTK_PHASE_CAPTURE, with: rowHooks)
    }
  }

  func detach() {
    setVisible(false)
    hooks.removeAll()
  }

  func captureWindow() {
    windowHooks.removeAll()
    // Keys start at a popover if that has a grab, and else at the window.
    for top in widget.lineage where top.isInstance(of: gtk_native_get_type()) {
      let controller = windowHooks.add(gtk_event_controller_key_new(), to: top, phase: GTK_PHASE_CAPTURE)
      controller.answer("key-pressed") { [weak self] in
        self?.workPreview(with: Keystroke($0), from: controller, on: top) ?? false
      }
    }
  }

  private func listen(on listener: Widget, phase: GtkPropagationPhase, with hooks: Hooks) {
    let controller = hooks.add(gtk_event_controller_key_new(), to: listener, phase: phase)
    controller.answer("key-pressed") { [weak self] in
      let keystroke = Keystroke($0)
      guard keystroke.peeks, let self, let focus = gtk_root_get_focus(gtk_widget_get_root(listener)),
        listener == widget || listener == focus, phase == focus.phase(for: keystroke),
        !focus.hasShortcut(for: gtk_event_controller_get_current_event(controller))
      else { return false }
      return peek(at: listener == widget ? focus : widget)
    }
  }

  private func peek(at focus: Widget) -> Bool {
    guard let point = focus.textCursor.map({ focus.convert($0, to: widget) }) ?? focus.bounds(in: widget)?.center else {
      return false
    }
    input.width = widget.size.width
    return input.keyboardPeek(at: point)
  }

  /// While a preview shows, no key reaches what is behind it. The window's own shortcuts still work.
  private func workPreview(with keystroke: Keystroke, from controller: OpaquePointer, on top: Widget) -> Bool {
    guard input.isPeeking else { return false }
    if keystroke.isShortcut {
      gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_NONE)
      gtk_event_controller_key_forward(controller, top)
      gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE)
    } else if let key = keystroke.meaning {
      input.keyPressed(key)
    }
    return true
  }
}

extension Widget {
  /// When a peek key peeks, with this widget in focus. Most widgets may use it first, but GTK's rows and text views
  /// would always use it up. Nil if text needs the key, for typing or for its menu.
  fileprivate func phase(for keystroke: Keystroke) -> GtkPropagationPhase? {
    let isTextView = isInstance(of: gtk_text_view_get_type())
    guard isTextView || isInstance(of: gtk_editable_get_type()) else {
      return isRow ? GTK_PHASE_CAPTURE : GTK_PHASE_BUBBLE
    }
    let isEditable = (isTextView ? gtk_text_view_get_editable(cast()) : gtk_editable_get_editable(opaque)) != 0
    return keystroke.isSpace && (keystroke.isShortcut || !isEditable) ? GTK_PHASE_CAPTURE : nil
  }

  /// Whether the app has a shortcut of its own for a key, with this widget in focus.
  fileprivate func hasShortcut(for event: OpaquePointer?) -> Bool {
    let own = lineage.flatMap { member in
      member.controllers.filter { controller in
        let isBuiltIn = g_strcmp0(gtk_event_controller_get_name(controller), "gtk-widget-class-shortcuts") == 0
        return controller.isInstance(of: gtk_shortcut_controller_get_type())
          && !(isBuiltIn && (member.isRow || member.isInstance(of: gtk_text_view_get_type())))
      }
    }
    return own.flatMap(items).contains {
      gtk_shortcut_trigger_trigger(gtk_shortcut_get_trigger($0), event, 0) == GDK_KEY_MATCH_EXACT
    }
  }

  /// The middle of the character at a text view's cursor, or of the one before it at the end of a word.
  fileprivate var textCursor: Point? {
    guard isInstance(of: gtk_text_view_get_type()), let buffer = gtk_text_view_get_buffer(cast()) else { return nil }
    var cursor = GtkTextIter()
    gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer))
    if gtk_text_iter_ends_word(&cursor) != 0 { gtk_text_iter_backward_char(&cursor) }
    let offset = Int(gtk_text_iter_get_offset(&cursor))
    return rect(ofText: offset..<offset + 1)?.center
  }
}

private struct Keystroke {
  private let value: Int32
  private let isShifted: Bool
  private let isControlShifted: Bool
  let isShortcut: Bool

  init(_ arguments: SignalArguments) {
    value = Int32(truncatingIfNeeded: arguments.unsigned(0))
    let modifiers = arguments.flags(2) & gtk_accelerator_get_default_mod_mask().rawValue
    isShifted = modifiers == GDK_SHIFT_MASK.rawValue
    isControlShifted = modifiers == GDK_SHIFT_MASK.rawValue | GDK_CONTROL_MASK.rawValue
    isShortcut = modifiers != 0 && !isShifted
  }

  var isSpace: Bool { value == GDK_KEY_space }

  var peeks: Bool {
    isSpace ? isShifted || isControlShifted : value == GDK_KEY_Menu && !isShortcut || value == GDK_KEY_F10 && isShifted
  }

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
