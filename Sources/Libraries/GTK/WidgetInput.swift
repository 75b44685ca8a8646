import CGTK
import PeekPopGLib
import PeekPopKit

/// Reports a widget's presses, keys and visibility, and takes a press away from GTK at its peek.
final class WidgetInput {
  private struct HeldPress {
    /// The touch that holds the press, or nil if a pointer does.
    let sequence: OpaquePointer?
    let point: Point
  }

  private let widget: Widget
  private let input: ViewInput
  /// Hears when GTK takes the press away. It cannot follow the press as well, since a child that claims every press,
  /// as a label with links does in GTK 4.22, would end it.
  private let gesture: OpaquePointer
  private let keys: WidgetKeys
  private let hooks = Hooks()
  private var held: HeldPress?

  init(_ widget: Widget, reportingTo input: ViewInput) {
    self.widget = widget
    self.input = input
    keys = WidgetKeys(widget, reportingTo: input)
    gesture = hooks.add(gtk_gesture_drag_new(), to: widget, phase: GTK_PHASE_CAPTURE)
    gesture.on("cancel") { [weak self] _ in self?.endPress(isRelease: false) }
    // The controller that is added last runs first.
    hooks.add(gtk_event_controller_legacy_new(), to: widget, phase: GTK_PHASE_CAPTURE).on("event") { [weak self] in
      if let event = $0.pointer(0) { self?.observe(event) }
    }
    setVisible(gtk_widget_get_mapped(widget) != 0)
    hooks.on("map", of: widget) { [weak self] in self?.setVisible(true) }
    hooks.on("unmap", of: widget) { [weak self] in self?.setVisible(false) }
    input.isRightToLeft = widget.isRightToLeft
    hooks.on("direction-changed", of: widget) { input.isRightToLeft = widget.isRightToLeft }
    input.onPeek = { [weak self] in self?.keys.captureWindow() }
    input.onTakeOver = { [weak self] in self?.takeOver() }
    input.onFeedback = { [weak self] in self?.widget.play($0) }
  }

  /// Cancels what is under way, and never touches the widget again.
  func detach() {
    held = nil
    input.onPeek = {}
    input.onTakeOver = {}
    input.onFeedback = { _ in }
    hooks.removeAll()
    keys.detach()
    input.isVisible = false
  }

  private func setVisible(_ isVisible: Bool) {
    held = nil
    keys.setVisible(isVisible)
    input.isVisible = isVisible
  }

  private func observe(_ event: OpaquePointer) {
    let sequence = gdk_event_get_event_sequence(event)
    let isHeld = held.map { $0.sequence == sequence } ?? false
    switch gdk_event_get_event_type(event) {
    case GDK_BUTTON_PRESS where gdk_button_event_get_button(event) == GDK_BUTTON_PRIMARY:
      beginPress(event)
    case GDK_TOUCH_BEGIN:
      if held == nil { beginPress(event) } else { endPress(isRelease: false) }
    case GDK_MOTION_NOTIFY where isHeld, GDK_TOUCH_UPDATE where isHeld:
      if let point = position(of: event) { input.pointerMoved(to: point) }
    case GDK_BUTTON_RELEASE where isHeld, GDK_TOUCH_END where isHeld:
      endPress(isRelease: sequence != nil || gdk_button_event_get_button(event) == GDK_BUTTON_PRIMARY)
    case GDK_TOUCH_CANCEL where isHeld, GDK_GRAB_BROKEN:
      endPress(isRelease: false)
    default:
      break
    }
  }

  private func beginPress(_ event: OpaquePointer) {
    guard let point = position(of: event) else { return }
    held = HeldPress(sequence: gdk_event_get_event_sequence(event), point: point)
    input.width = widget.size.width
    input.pointerDown(at: point, mayDrag: pressedWidget(at: point).canBeDragged)
  }

  private func endPress(isRelease: Bool) {
    guard held != nil else { return }
    // The press is forgotten last, because a release may yet be taken over.
    if isRelease { input.pointerUp() } else { input.pointerCancelled() }
    held = nil
  }

  private func position(of event: OpaquePointer) -> Point? {
    var x = 0.0
    var y = 0.0
    var left = 0.0
    var top = 0.0
    guard let native = gtk_widget_get_native(widget), gdk_event_get_position(event, &x, &y) != 0 else { return nil }
    // A popover's events pass through its parent too.
    guard gdk_event_get_surface(event) == gtk_native_get_surface(native) else { return nil }
    gtk_native_get_surface_transform(native, &left, &top)
    return (native.cast() as Widget).convert(Point(x: x - left, y: y - top), to: widget)
  }

  private func takeOver() {
    guard let held else { return }
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED)
    // Claiming does nothing once a child has claimed, so make every other gesture forget the press too.
    for controller in pressedWidget(at: held.point).lineage.flatMap(\.controllers)
    where controller != gesture && controller.isInstance(of: gtk_gesture_get_type()) {
      gtk_event_controller_reset(controller)
    }
  }

  private func pressedWidget(at point: Point) -> Widget {
    gtk_widget_pick(widget, point.x, point.y, GtkPickFlags(rawValue: 0)) ?? widget
  }
}

extension Widget {
  /// Whether moving from a press here would drag an item or a slider, select text, or draw.
  fileprivate var canBeDragged: Bool {
    // A label has a drag gesture for its links too, and a scrolled window one for touch.
    let isPassive =
      isInstance(of: gtk_label_get_type())
      ? gtk_label_get_selectable(opaque) == 0 : isInstance(of: gtk_scrolled_window_get_type())
    if !isPassive, controllers.contains(where: { $0.isInstance(of: gtk_gesture_drag_get_type()) && !Hooks.isOurs($0) })
    {
      return true
    }
    return lineage.contains { member in
      member.isInstance(of: gtk_range_get_type())
        || member.controllers.contains { $0.isInstance(of: gtk_drag_source_get_type()) }
    }
  }
}
