import PeekPopDetection
import PeekPopProtocol

/// An event of one of a recording's devices.
package struct RecordedEvent: Equatable, Sendable, BitwiseCopyable {
  /// An index into the recording's devices.
  package var device: Int
  package var event: InputEvent

  package init(device: Int, event: InputEvent) {
    self.device = device
    self.event = event
  }
}

/// Collects events on a clock that never goes back. Recorders stamp with the wall clock, which can be set.
package struct Timeline {
  /// Events of one frame, or of two devices, are stamped this much out of order without any jump.
  static let jitter: Microseconds = 50_000
  /// Nobody presses for this long without a tremor: the clock was set, or the machine slept.
  package static let longestSilence: Microseconds = 600_000_000
  /// Leaves room for any deadline, however many jumps a file adds up.
  private static let latest = Microseconds.max / 2

  var events: [RecordedEvent] = []
  /// The devices of the log that is being read. Those of earlier logs in the same text come before them.
  var devices = 0..<0
  private var last: Microseconds?
  private var shift: Microseconds = 0

  @inline(__always)
  mutating func append(_ event: InputEvent, of device: Int) {
    var event = event
    event.time = min(event.time + shift, Self.latest)
    if let last, event.time < last || event.time > last + Self.longestSilence { repair(&event, after: last) }
    last = event.time
    events.append(RecordedEvent(device: devices.lowerBound + device, event: event))
  }

  /// Nobody knows how long a jump really took, so it counts as lost events.
  private mutating func repair(_ event: inout InputEvent, after last: Microseconds) {
    if event.time > last {
      appendToAll([.dropped(at: last + 1_000_000), .report(at: last + 1_000_000)])
      return
    }
    if event.time < last - Self.jitter {
      shift += last - event.time
      appendToAll([.dropped(at: last), .report(at: last)])
    }
    event.time = last
  }

  private mutating func appendToAll(_ marks: [InputEvent]) {
    for device in 0..<devices.upperBound { events += marks.map { RecordedEvent(device: device, event: $0) } }
  }
}
