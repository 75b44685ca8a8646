import CGTK
import CPeekPop
import PeekPopBridge
import PeekPopGLib
import PeekPopGTK
import PeekPopKit

/// The Swift side of a `PeekPopGtkController`, for as long as that is on one widget.
final class WidgetPeer: Peer {
  var object: OpaquePointer?
  let widget: Widget
  /// The widget keeps it.
  private(set) weak var controller: PeekController<Widget>?

  init(_ widget: Widget, router: PressRouter) {
    self.widget = widget
    // In a recycled row, the kit drops these peeks when the next are added. The widget must then drop the object too.
    let leaving = Registration { [weak self] in self?.object.map { pp_gtk_leave_widget($0.raw) } }
    controller = router.addPeeks(to: widget) { [weak self] request in
      withExtendedLifetime(leaving) { self?.preview(for: request) }
    }
    controller?.feedback = { [weak self] in $0.answer(in: self?.object?.object("feedback")) }
  }

  func readProperties(of object: OpaquePointer) { controller?.input.longPressDelay = object.longPressDelay }

  func stop() { controller?.removeFromWidget() }

  private func preview(for request: PreviewRequest) -> Preview<Widget>? {
    // A handler may destroy the widget.
    let kept = Object(widget.raw)
    defer { withExtendedLifetime(kept) {} }
    guard let (preview, source) = word(at: request.point) ?? item(at: request.point) ?? anything(for: request),
      object != nil, let input = controller?.input
    else { return nil }
    let link = PreviewLink<Widget>(preview, defaultSource: source) { [weak self] in self?.activate($0, target: $1) }
    return link.makePreview(for: input) { $0.makeFrame() }
  }

  private typealias Answer = (preview: Object, source: Rect?)

  private func word(at point: Point) -> Answer? {
    guard object?.hasHandler(for: "prepare-text") == true, let word = widget.word(at: point) else { return nil }
    return object?.ask("prepare-text", .text(word.text), .int(word.pressedOffset)) {
      Object(g_value_get_object($0)).map { ($0, word.rect) }
    }
  }

  private func item(at point: Point) -> Answer? {
    guard object?.hasHandler(for: "prepare-item") == true, let row = widget.listRow(at: point) else { return nil }
    return object?.ask("prepare-item", .object(Object(row.item.raw)), .count(row.position)) {
      Object(g_value_get_object($0)).map { ($0, row.rect) }
    }
  }

  private func anything(for request: PreviewRequest) -> Answer? {
    (object?.prepare(for: request) ?? object?.object("preview")).map { ($0, nil) }
  }

  private func activate(_ action: String, target: OpaquePointer?) {
    guard object != nil, gtk_widget_activate_action_variant(widget, action, target) == 0 else { return }
    pp_critical("a preview's menu names the action '\(action)', which its widget does not have")
  }
}
