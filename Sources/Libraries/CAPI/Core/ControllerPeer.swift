import CPeekPop
import PeekPopBridge
import PeekPopGLib
import PeekPopKit

/// The Swift side of a `PeekPopController`. The toolkit keeps the content, so the kit gets none.
final class ControllerPeer: Peer {
  var object: OpaquePointer?
  let controller: PeekController<Void>
  private weak var link: PreviewLink<Void>?

  init(router: PressRouter) {
    controller = PeekController(router: router)
    controller.addSource { [weak self] in self?.preview(for: $0) }
    controller.onUpdate = { [weak self] in self?.draw($0) }
    controller.rowAtPoint = { [weak self] in self?.row(at: $0) }
    controller.feedback = { [weak self] in $0.answer(in: self?.object?.object("feedback")) }
    controller.input.onTakeOver = { [weak self] in self?.object?.emit("take-over") }
    controller.input.onFeedback = { [weak self] in self?.play($0) }
  }

  func readProperties(of object: OpaquePointer) {
    let input = controller.input
    input.width = object.double("view-width")
    input.isRightToLeft = object.flag("right-to-left")
    input.longPressDelay = object.longPressDelay
    let isVisible = object.flag("visible")
    if input.isVisible != isVisible { input.isVisible = isVisible }
  }

  func stop() { controller.cancel() }

  private func preview(for request: PreviewRequest) -> Preview<Void>? {
    guard let preview = object?.prepare(for: request), object != nil else { return nil }
    let link = PreviewLink<Void>(preview) { [weak self] in
      self?.object?.emit("activate-action", .text($0), .variant($1))
    }
    self.link = link
    return link.makePreview(for: controller.input) { _ in }
  }

  private func draw(_ update: PeekUpdate<Void>) {
    guard let object else { return }
    switch update {
    case .hint(_, let progress): object.emit("hint", .object(link?.object), .double(progress))
    case .show(_, _, _, let hasActions): object.emit("show", .object(link?.object), .flag(hasActions))
    case .change(_, let hasActions): object.emit("change", .flag(hasActions))
    case .commit(let progress): object.emit("commit", .double(progress))
    case .position(let text): object.emit("show-position", .text(text))
    case .actions(let actions): object.emit("show-actions", .object(rows(for: actions)))
    case .highlight(let row): object.emit("highlight", .int(row ?? -1))
    case .dismiss(let opened): object.emit("dismiss", .flag(opened))
    // The toolkit follows the preview's size itself.
    case .resize: break
    }
  }

  private func rows(for actions: [PreviewAction]) -> Object? {
    let list = Object(taking: g_list_store_new(peekpop_action_get_type())?.raw)
    append(actions, to: list?.opaque)
    return list
  }

  private func append(_ actions: [PreviewAction], to list: OpaquePointer?) {
    for action in actions {
      let style =
        switch action.style {
        case .default: PEEKPOP_ACTION_STYLE_DEFAULT
        case .selected: PEEKPOP_ACTION_STYLE_SELECTED
        case .destructive: PEEKPOP_ACTION_STYLE_DESTRUCTIVE
        }
      let row = pp_action_new(
        action.title, action.subtitle, action.icon, action.isBack ? PEEKPOP_ACTION_STYLE_BACK : style)
      append(action.children ?? [], to: peekpop_action_get_actions(row))
      g_list_store_append(list, row?.raw)
      g_object_unref(row?.raw)
    }
  }

  private func row(at point: Point) -> Int? {
    object?.ask("row-at-point", .double(point.x), .double(point.y)) { Int(g_value_get_int($0)) }
  }

  private func play(_ feedback: Feedback) {
    let (kind, name, profile): (PeekPopFeedbackKind, String, String?) =
      switch feedback {
      case .visual(let name): (PEEKPOP_FEEDBACK_KIND_VISUAL, name, nil)
      case .sound(let name): (PEEKPOP_FEEDBACK_KIND_SOUND, name, "full")
      case .haptic(let name): (PEEKPOP_FEEDBACK_KIND_HAPTIC, name, "quiet")
      }
    let isPlayed = object?.ask("play-feedback", .choice(kind.rawValue), .text(name)) { g_value_get_boolean($0) != 0 }
    guard isPlayed != true, let profile else { return }
    let app = g_application_get_default().flatMap { g_application_get_application_id($0) } ?? g_get_prgname()
    sessionBus?.triggerFeedback(name, from: app.map { String(cString: $0) } ?? "peekpop", profile: profile)
  }
}

/// GIO's connections may be used on any thread.
nonisolated(unsafe) private let sessionBus = try? MessageBus.sharedSession()
