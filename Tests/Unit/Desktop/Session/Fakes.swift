import PeekPopBindings
import PeekPopModel
import PeekPopProtocol
import PeekPopSession

/// Time that passes only when a test says so.
final class FakeClock: Scheduler {
  private final class Timer {
    let time: Microseconds
    let handler: () -> Void

    init(_ time: Microseconds, _ handler: @escaping () -> Void) {
      self.time = time
      self.handler = handler
    }
  }

  private struct Entry {
    weak var timer: Timer?
  }

  var now: Microseconds = 0
  private var entries: [Entry] = []
  private var kept: [Pending] = []

  var isIdle: Bool { entries.allSatisfy { $0.timer == nil } }

  func after(_ delay: Microseconds, _ handler: @escaping () -> Void) -> Pending {
    let timer = Timer(now + delay, handler)
    entries.append(Entry(timer: timer))
    return timer
  }

  /// For a reply that cannot be cancelled.
  func later(_ milliseconds: Microseconds = 0, _ handler: @escaping () -> Void) {
    kept.append(after(milliseconds * 1000, handler))
  }

  func run(until time: Microseconds) {
    while let timer = entries.compactMap(\.timer).filter({ $0.time <= time }).min(by: { $0.time < $1.time }) {
      entries.removeAll { $0.timer === timer }
      now = max(now, timer.time)
      timer.handler()
    }
    now = max(now, time)
  }
}

/// A desktop, its apps and the agent's surroundings in one. It notes what is done to it, and takes its time in
/// milliseconds.
class FakeWorld: PressGate, PointerLocator, TouchLocator, ClickGuard, InputSender, CardSurface, ScreenCapture {
  let clock = FakeClock()
  var log: [String] = []
  var onEvent: (SurfaceEvent) -> Void = { _ in }

  var refusal: Miss?
  var location = DesktopTests.place()
  var hit: Result<Hit.Content, Miss> = .failure(Miss("there is no text at the pointer"))
  /// What the app tells once it has been clicked.
  var selected: Hit.Content?
  var touchPlace: Point?
  var wordInPixels: String?
  var canCancelClick = true
  var canShow = true
  var folder: [String] = []
  var delays = (place: Microseconds(0), hit: Microseconds(0), card: Microseconds(0), paint: Microseconds(0))

  func check(_ device: Device?, reply: @escaping (Miss?) -> Void) { clock.later { reply(self.refusal) } }

  func beginPress(at touch: Point?, reply: @escaping (Result<PointerLocation, Miss>) -> Void) {
    log.append("locate")
    clock.later(delays.place) { reply(.success(self.location)) }
  }

  func place(of touch: Touch, reply: @escaping (Point?) -> Void) { clock.later { reply(self.touchPlace) } }

  func endPress(mayBeHeld: Bool) { log.append("end") }

  func takeClick(reply: @escaping (Bool) -> Void) {
    log.append("take")
    clock.later { reply(self.canCancelClick) }
  }

  func returnClick() { log.append("give back") }

  func send(_ input: SyntheticInput, reply: @escaping (RecipeError?) -> Void) {
    switch input {
    case .click(let button): log.append("click \(button)")
    case .keys(let chord): log.append("keys \(chord)")
    }
    clock.later { reply(nil) }
  }

  func show(_ presentation: Presentation, reply: @escaping (Result<Bool, Miss>) -> Void) {
    let position = presentation.position.map { ", " + $0 } ?? ""
    let actions = presentation.actions.isEmpty ? "" : " [\(presentation.actions.map(\.title).joined(separator: "|"))]"
    log.append("show \(presentation.card.title ?? "")" + position + actions + (presentation.stays ? " to stay" : ""))
    clock.later(delays.paint) { reply(self.canShow ? .success(true) : .failure(Miss("it is busy"))) }
  }

  func capture(_ area: Rectangle, reply: @escaping (Result<Picture, Miss>) -> Void) {
    log.append("capture")
    clock.later { reply(.success(Picture(area: Rectangle(x: 0, y: 0, width: 400, height: 56), file: []))) }
  }

  func setProgress(_ progress: Double) { log.append("progress \(progress)") }
  func highlight(row: Int?) { log.append("row \(row ?? -1)") }
  func copy(_ clipping: Clipping) { log.append("copy \(clipping)") }
  func hide() { log.append("hide") }
}

extension FakeWorld: TargetSource, PictureReader, CardSource, Launcher, SessionDelegate {
  func hit(at pointer: Point, in window: AppWindow, isClicked: Bool, reply: @escaping (Result<Hit, Miss>) -> Void)
    -> Pending
  {
    log.append("read")
    let hit = isClicked ? selected.map(Result.success) ?? hit : hit
    return clock.after(delays.hit * 1000) { reply(hit.map { Hit($0, reader: "a fake") }) }
  }

  func prepare(for window: AppWindow, whenSilent: @escaping () -> Void) -> Pending {
    log.append("learn layout")
    return clock.after(0) {}
  }

  func prepare() {}

  func hit(at pointer: Point, in picture: Picture, reply: @escaping (Result<Hit, Miss>) -> Void) -> Pending {
    var hit = wordInPixels.map { Hit(.text(Passage(before: "", after: $0)), reader: "a fake") }
    hit?.isFromPixels = true
    return clock.after(80_000) { reply(hit.map(Result.success) ?? .failure(Miss("the reading is unsure"))) }
  }

  func neighbours(of path: String, reply: @escaping ([String]) -> Void) -> Pending {
    clock.after(0) { reply(self.folder) }
  }

  func openers(for action: Card.Action?, pressedIn app: String?, reply: @escaping ([Opener]) -> Void) -> Pending {
    clock.after(0) { reply([Opener(id: "viewer", name: "Viewer", hasPrivateWindows: true)]) }
  }

  func load(_ request: CardRequest, reply: @escaping (Result<Card, Miss>) -> Void) -> Pending {
    let (subject, inFull) = (request.subject, request.inFull)
    if subject.file == "/a.pdf" {
      var card = Card(.file, title: "/a.pdf \(request.page)")
      card.pageCount = 3
      return clock.after(0) { reply(.success(card)) }
    }
    if subject.file == "/slow" {
      var placeholder = Card(.file)
      placeholder.isPending = true
      clock.later { reply(.success(placeholder)) }
      return clock.after(1_000_000) { reply(.success(Card(.file, title: "/slow"))) }
    }
    let card: Result<Card, Miss> =
      switch subject {
      case .word(let term):
        .success(Card(.word, title: (inFull ? "all of " : "") + term.text, action: .showInFull(subject)))
      case .value(let value): .success(Card(.date, title: value.written))
      case .link(let link): .success(Card(.link, title: link, action: .launch(.address(link))))
      case .file(let path): .success(Card(.file, title: path, action: .launch(.file(path, type: "a/b"))))
      case .appIcon("idle"): .failure(Miss("the app has no quick actions"))
      case .appIcon(let app):
        .success(
          Card(.menu, title: app, rows: ["a", "b"].map { .init(title: $0, launch: .quickAction(app: app, id: $0)) }))
      }
    if subject.file != nil { log.append("open the disk") }
    return clock.after(delays.card * 1000) { reply(card) }
  }

  func launch(_ launch: Launch, token: String?, reply: @escaping (RecipeError?) -> Void) {
    switch launch {
    case .address(let text), .link(let text, _, false), .event(let text), .file(let text, _), .quickAction(_, let text):
      log.append("launch " + text)
    default: log.append("launch \(launch)")
    }
    clock.later { reply(nil) }
  }

  func showInPreviewer(_ path: String, reply: @escaping (RecipeError?) -> Void) { log.append("previewer " + path) }
  func checkFileManagerFocus(reply: @escaping (Result<Bool, RecipeError>) -> Void) {
    clock.later { reply(.success(false)) }
  }

  func reach(_ step: Step) { log.append(step.trigger.rawValue) }

  func run(_ binding: Binding, at step: Step, token: String?) {
    let about = step.facts.subjects?.compactMap { binding.title == nil ? $0.word : $0.file }.first
    log.append("run \(binding.name)" + (about.map { " on " + $0 } ?? ""))
  }

  func skip(_ binding: Binding, at step: Step) { log.append("skip \(binding.name)") }
  func finish(_ binding: Binding?, failure: String?) { if let failure { log.append(failure) } }
}

/// A desktop that takes a frame to see whether something lies over a window.
final class CoverSeekingWorld: FakeWorld, CoverSearch {
  var isCovered = false

  func findCover(at point: Point, reply: @escaping (Bool) -> Void) -> Pending {
    log.append("seek cover")
    return clock.after(16_000) { reply(self.isCovered) }
  }
}

/// A desktop that gives the pointer only to one who takes it from the app.
final class LatePointerWorld: FakeWorld, PointerSearch {
  func findPointer(mayInterrupt: Bool, reply: @escaping (PointerLocation?) -> Void) {
    if mayInterrupt { log.append("interrupt") }
    clock.later { reply(mayInterrupt ? DesktopTests.place() : nil) }
  }
}
