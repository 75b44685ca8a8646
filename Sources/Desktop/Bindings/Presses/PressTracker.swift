import PeekPopProtocol

/// Turns the daemon's events into steps: each at most once, and only after apps had their chance to claim the press.
package struct PressTracker: Sendable {
  /// How long after `begin` an app has to claim a press.
  package static let grace: Microseconds = 100_000

  private struct Press {
    let device: Device?
    let graceEnd: Microseconds
    var hasPeeked = false
    var hasPopped = false
  }

  private var devices: [String: Device] = [:]
  private var presses: [Int: Press] = [:]
  private var waiting: [(step: Step, due: Microseconds)] = []

  package init() {}

  /// When `takeSteps` next has something. Nil while idle.
  package var deadline: Microseconds? { waiting.map(\.due).min() }

  /// - Parameter now: When the event arrived. Apps get it just as late, so their time to claim counts from then.
  package mutating func handle(_ event: Event, now: Microseconds) {
    switch event.type {
    case .ready:
      // Another daemon may use the same ids again.
      devices = [:]
      presses = [:]
    case .deviceAdded, .deviceRemoved:
      if let id = event.device { devices[id] = event.type == .deviceAdded ? event.info : nil }
    case .begin, .progress, .claimed, .peek, .pop, .end:
      if let id = event.press { handle(event, ofPress: id, now: now) }
    case .force:
      break
    }
  }

  /// The steps that are due, in order. Handle every event that has arrived first: one of them may be a claim.
  package mutating func takeSteps(now: Microseconds) -> [Step] {
    defer { waiting.removeAll { $0.due <= now } }
    return waiting.filter { $0.due <= now }.map(\.step)
  }

  private mutating func handle(_ event: Event, ofPress id: Int, now: Microseconds) {
    // After a lock or a switch of user, even a peek that came in time must not act.
    if event.type == .claimed || event.claimed || event.reason == .sessionChanged {
      presses[id] = nil
      waiting.removeAll { $0.step.event.press == id }
      return
    }
    if event.type == .begin && presses[id] == nil {
      presses[id] = Press(device: event.device.flatMap { devices[$0] }, graceEnd: now + Self.grace)
    }
    guard var press = presses[id] else { return }
    if let trigger = Self.advance(&press, by: event) {
      waiting.append((Step(trigger: trigger, event: event, device: press.device), press.graceEnd))
    }
    presses[id] = event.type == .end ? nil : press
  }

  private static func advance(_ press: inout Press, by event: Event) -> Trigger? {
    if event.type == .peek && !press.hasPeeked {
      press.hasPeeked = true
      return .peek
    }
    if event.type == .pop && press.hasPeeked && !press.hasPopped {
      press.hasPopped = true
      return .pop
    }
    guard event.type == .end && event.reason == .released && press.hasPeeked else { return nil }
    return press.hasPopped ? .releaseAfterPop : .releaseAfterPeek
  }
}
