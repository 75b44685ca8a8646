import PeekPopKit

/// A view 400 wide with one item, as an app and its adapter would have it. It notes all that it is told.
final class SampleView {
  let daemon: ScriptedDaemon
  let controller: PeekController<String>
  /// Nil declines.
  var item: Preview<String>?
  private(set) var requests: [PreviewRequest] = []
  private(set) var takeOvers = 0
  private(set) var played: [Feedback] = []
  private var notes: [String] = []

  init(_ daemon: ScriptedDaemon = ScriptedDaemon()) {
    self.daemon = daemon
    controller = PeekController(router: daemon.router)
    item = Preview(size: Size(width: 300, height: 200)) { _ in "photo" }
    item?.onOpen = { [weak self] in self?.note("open") }
    input.width = 400
    input.onTakeOver = { [weak self] in self?.takeOvers += 1 }
    input.onFeedback = { [weak self] in self?.played.append($0) }
    controller.onUpdate = { [weak self] in self?.note(Self.describe($0)) }
    controller.addSource { [weak self] in
      self?.requests.append($0)
      return self?.item
    }
  }

  var input: ViewInput { controller.input }

  func note(_ text: String) { notes.append(text) }

  /// What has happened since the last call.
  func take() -> [String] {
    defer { notes = [] }
    return notes
  }

  func press(x: Double = 200) { input.pointerDown(at: Point(x: x, y: 100)) }

  /// Gets to a preview, and forgets the way there.
  func peek(x: Double = 200) {
    press(x: x)
    daemon.peek()
    notes = []
  }

  func release() {
    daemon.end()
    input.pointerUp()
  }

  func action(_ title: String) -> PreviewAction { PreviewAction(title) { [weak self] in self?.note("ran \(title)") } }

  private static func describe(_ update: PeekUpdate<String>) -> String {
    switch update {
    case .hint(_, let progress): "hint \(progress)"
    case .show(let content, _, _, _): "show \(content ?? "menu")"
    case .commit(let progress): "commit \(progress)"
    case .resize(let size): "resize \(size.width)"
    case .change(let source, let hasActions): "change \(source?.x ?? 0) \(hasActions)"
    case .position(let text): text
    case .actions(let actions): "actions " + actions.map { ($0.isBack ? "<" : "") + $0.title }.joined(separator: " ")
    case .highlight(let row): "highlight \(row.map(String.init) ?? "none")"
    case .dismiss(let opened): opened ? "leave" : "dismiss"
    }
  }
}
