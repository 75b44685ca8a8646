import PeekPopProtocol

/// Where the core leaves events for its caller. All devices share one, so that no press number is used twice.
package struct Outbox: Sendable {
  package var events: [Event] = []
  private var lastPress = 0

  package init() { events.reserveCapacity(16) }

  mutating func nextPress() -> Int {
    lastPress += 1
    return lastPress
  }
}

/// A press from its begin to its end, and the events that tell of it.
package struct Press: Equatable, Sendable {
  package let number: Int
  let device: String
  /// The serial of the contact that makes it.
  let contact: Int
  var force: Double?
  /// The greatest load of its contact so far.
  var hardest = 0.0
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
    /// Only where force has stopped at 1, as progress can go on from there.
    var progress: Double
  }

  init(number: Int, device: String, contact: Int, force: Double?) {
    self.number = number
    self.device = device
    self.contact = contact
    self.force = force
  }

  func event(_ type: EventType, at time: Microseconds) -> Event {
    Event(type, time: time, device: device, press: number, force: force, pan: pan, claimed: isClaimed)
  }

  /// Sends progress, unless nothing has changed since the last.
  mutating func report(_ phase: Phase, progress: Double, at time: Microseconds, to outbox: inout Outbox) {
    let report = Report(phase: phase, force: force, pan: pan, progress: force == 1 ? progress : 0)
    guard report != reported else { return }
    reported = report
    var event = event(.progress, at: time)
    event.phase = phase
    event.progress = progress
    outbox.events.append(event)
  }
}
