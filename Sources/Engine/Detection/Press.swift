import PeekPopProtocol

/// Where the core leaves events for its caller. All devices share one, so that no press number is used twice.
package struct Outbox: Sendable {
  package var events: [Event] = []
  /// Set when there is something new to keep about a hand. The caller clears it.
  package var hasLearntHand = false
  private var lastPress = 0

  package init() { events.reserveCapacity(16) }

  mutating func nextPress() -> Int {
    lastPress += 1
    return lastPress
  }
}

/// A press from its begin to its end. It holds no reference, so the detector's state is cheap to copy at every frame.
package struct Press: Equatable, Sendable {
  package let number: Int
  /// The serial of the contact that makes it.
  let contact: Int
  var force: Double?
  /// The greatest load of its contact so far.
  var hardest: Double
  var isClaimed = false
  /// Both nil until the peek, so that no position can leave before it.
  var positionAtPeek: Point?
  var pan: Pan?
  /// What the last progress event said.
  private var reported: Report?

  private struct Report: Equatable {
    var phase: Phase
    var force: Double?
    var pan: Pan?
    /// Only where it can change although the force does not: once either has reached 1.
    var progress: Double
  }

  init(number: Int, contact: Contact, force: Double?) {
    self.number = number
    self.contact = contact.serial
    self.force = force
    hardest = contact.load
  }

  /// Notes that this progress is reported. False if it says nothing new.
  mutating func noteProgress(_ progress: Double, in phase: Phase) -> Bool {
    let report = Report(phase: phase, force: force, pan: pan, progress: force == 1 || progress == 1 ? progress : 0)
    defer { reported = report }
    return report != reported
  }
}

/// Makes the events of one device's presses.
struct PressEvents: Sendable {
  /// Filling in a copy of this is cheaper than making an event.
  private let blank: Event

  init(device: String) { blank = Event(.begin, time: 0, device: device) }

  @inline(__always)
  func event(_ type: EventType, of press: Press, at time: Microseconds) -> Event {
    var event = blank
    event.type = type
    event.time = time
    event.press = press.number
    event.force = press.force
    event.pan = press.pan
    event.claimed = press.isClaimed
    return event
  }

  /// Sends progress, unless nothing has changed since the last.
  func report(
    _ progress: Double, in phase: Phase, of press: inout Press, at time: Microseconds, to outbox: inout Outbox
  ) {
    guard press.noteProgress(progress, in: phase) else { return }
    var event = event(.progress, of: press, at: time)
    event.phase = phase
    event.progress = progress
    outbox.events.append(consume event)
  }
}
