import PeekPopProtocol

/// Follows one device's events as someone tries it out, and says what became of the last press.
package struct PressTrial {
  package enum Outcome: Equatable, Sendable {
    case peeked, popped
    case cannotPeek, noClick, tooLight, moved, secondFinger, palm, interrupted, noRise, letGoEarly, tooQuick, notStill
  }

  /// From a click, or from a touch where none is needed or the finger is firm without one.
  private struct Attempt {
    var hardest = 0.0
    var hasClicked = false
    var hasBegun = false
    var hasPeeked = false
    var firmSince: Microseconds?
    var longestFirm: Microseconds = 0
    var endedBy: Outcome?
    var ruledOutBy: Outcome?
  }

  /// A press that was firm for this long was in no hurry, whatever its dwell.
  private static let unhurried: Microseconds = 400_000

  package private(set) var force = 0.0
  package private(set) var outcome: Outcome?
  package private(set) var device: Device
  private var peeksByHolding = false
  private var attempt: Attempt?
  /// False where the force stream is off, and presses are all that is heard.
  private var hearsTouches = false

  package init(on report: DeviceReport) {
    device = report.device
    update(report)
  }

  package mutating func update(_ report: DeviceReport) {
    device = report.device
    peeksByHolding = report.peeksByHolding
  }

  package mutating func add(_ event: Event) {
    guard event.device == device.id else { return }
    device = event.info ?? device
    if event.type == .force { return followTouch(event) }
    guard event.press != nil else { return }
    if !hearsTouches { force = event.type == .end ? 0 : event.force ?? 0 }
    if event.type == .begin { start() }
    attempt?.hasBegun = true
    attempt?.hasClicked = true
    weigh(event)
    switch event.type {
    case .peek, .pop:
      attempt?.hasPeeked = true
      outcome = event.type == .peek ? .peeked : .popped
    case .end:
      attempt?.endedBy = Self.outcome(of: event.reason)
      if !hearsTouches { conclude() }
    default: break
    }
  }

  private mutating func followTouch(_ event: Event) {
    force = event.force ?? 0
    // Of a click that was down before the app connected, only the end would be judged.
    hearsTouches = hearsTouches || event.button != true || attempt != nil
    guard hearsTouches else { return }
    let fingers = event.fingers ?? 0
    let isFirm = force >= device.levels?.begin ?? .infinity
    guard fingers > 0 && (event.button == true || !device.requireClick || isFirm) else {
      weigh(event)
      return conclude()
    }
    start()
    weigh(event)
    if event.button == true { attempt?.hasClicked = true }
    // After its end, every press is ruled out until the finger lifts.
    if event.isRuledOut && attempt?.hasBegun == false && attempt?.ruledOutBy == nil {
      attempt?.ruledOutBy = fingers > 1 ? .secondFinger : .moved
    }
  }

  private mutating func start() {
    guard attempt == nil else { return }
    attempt = Attempt()
    outcome = nil
  }

  private mutating func weigh(_ event: Event) {
    guard var open = attempt, let force = event.force else { return }
    open.hardest = max(open.hardest, force)
    if let since = open.firmSince { open.longestFirm = max(open.longestFirm, event.time - since) }
    open.firmSince = force >= device.levels?.peek ?? .infinity ? open.firmSince ?? event.time : nil
    attempt = open
  }

  private mutating func conclude() {
    guard let ended = attempt.take(), !ended.hasPeeked else { return }
    outcome = cause(of: ended)
  }

  private func cause(of attempt: Attempt) -> Outcome {
    if !device.enabled { return .cannotPeek }
    if device.requireClick && !attempt.hasClicked { return .noClick }
    if let cause = attempt.endedBy { return cause }
    if peeksByHolding { return attempt.ruledOutBy ?? .letGoEarly }
    if attempt.hardest < min(device.levels?.peek ?? 0, 1) { return .tooLight }
    if let cause = attempt.ruledOutBy { return cause }
    if device.sensing == .area && !attempt.hasBegun { return .noRise }
    return attempt.longestFirm >= Self.unhurried ? .notStill : .tooQuick
  }

  private static func outcome(of reason: EndReason?) -> Outcome? {
    switch reason {
    case .released: nil
    case .moved: .moved
    case .multitouch: .secondFinger
    case .palm: .palm
    case .eventsLost, .deviceRemoved, .sessionChanged, .reloaded, .shutdown, nil: .interrupted
    }
  }
}
