package enum EventType: String, CaseIterable, Sendable {
  case ready
  case deviceAdded = "device_added"
  case deviceRemoved = "device_removed"
  case begin, progress, claimed, peek, pop, end, force
}

package enum Phase: String, CaseIterable, Sendable {
  case preview, commit, done
}

/// Why a press ended. Only `released` is the user letting go.
package enum EndReason: String, CaseIterable, Sendable {
  case released, moved, multitouch, palm
  case eventsLost = "events_lost"
  case deviceRemoved = "device_removed"
  case sessionChanged = "session_changed"
  case reloaded, shutdown
}

/// Where a peeking finger is. It is one value so that no part of it can leave before the peek.
package struct Pan: Equatable, Sendable {
  /// Millimetres rightwards and downwards since the peek.
  package var dx: Double
  package var dy: Double
  /// The position on the device, 0...1.
  package var x: Double
  package var y: Double

  package init(dx: Double, dy: Double, x: Double, y: Double) {
    self.dx = dx
    self.dy = dy
    self.x = x
    self.y = y
  }
}

/// An event as subscribers get it. The interface description explains each field.
package struct Event: Equatable, Sendable {
  package var type: EventType
  package var time: Microseconds
  package var device: String?
  package var info: Device? { infoBox?.device }
  package var press: Int?
  package var force: Double?
  package var phase: Phase?
  package var progress: Double?
  package var pan: Pan?
  package var claimed: Bool
  /// Nil on an `end` means a reason that this release does not know: a cancellation.
  package var reason: EndReason?
  package var button: Bool?
  package var fingers: Int?
  package var isRuledOut: Bool
  /// Whether this `device_added` only brings a new estimate of the levels. It is not sent.
  package private(set) var isNewEstimate = false
  private(set) var infoBox: DeviceBox?

  package init(
    _ type: EventType, time: Microseconds, device: String? = nil, press: Int? = nil, force: Double? = nil,
    phase: Phase? = nil, progress: Double? = nil, pan: Pan? = nil, claimed: Bool = false, reason: EndReason? = nil,
    button: Bool? = nil, fingers: Int? = nil, isRuledOut: Bool = false
  ) {
    self.type = type
    self.time = time
    self.device = device
    self.press = press
    self.force = force
    self.phase = phase
    self.progress = progress
    self.pan = pan
    self.claimed = claimed
    self.reason = reason
    self.button = button
    self.fingers = fingers
    self.isRuledOut = isRuledOut
  }

  package init(_ type: EventType, time: Microseconds, device: String? = nil, info: Device?) {
    self.init(type, time: time, device: device)
    infoBox = info.map(DeviceBox.init)
  }

  /// Nil for a type of event that this release does not know.
  package init?(json: JSONValue) {
    guard let type: EventType = json["type"].named(), let time = json["time_usec"].integer else { return nil }
    self.init(
      type, time: time, device: json["device"].string, press: json["press"].int,
      force: json["force"].double, phase: json["phase"].named(), progress: json["progress"].double,
      claimed: json["claimed"].bool ?? false, reason: json["reason"].named(), button: json["button"].bool,
      fingers: json["fingers"].int, isRuledOut: json["ruled_out"].bool ?? false)
    infoBox = Device(json: json["info"]).map(DeviceBox.init)
    if let dx = json["dx_mm"].double, let dy = json["dy_mm"].double, let x = json["x"].double, let y = json["y"].double
    {
      pan = Pan(dx: dx, dy: dy, x: x, y: y)
    }
  }

  /// Makes a `device_added` tell of new levels. It allocates only while a copy of the event is kept somewhere.
  package mutating func update(levels: Levels, at time: Microseconds) {
    if !isKnownUniquelyReferenced(&infoBox) { infoBox = info.map(DeviceBox.init) }
    infoBox?.device.levels = levels
    self.time = time
    isNewEstimate = true
  }

  /// The event as one line of JSON, without the newline.
  package var jsonText: String {
    var writer = JSONWriter()
    var event = self
    writer.write(event: &event)
    return writer.text
  }
}

/// Keeps the large and rare part of an event out of line, so that the frequent events are cheap to copy.
/// It changes only while one event holds it.
final class DeviceBox: Equatable, @unchecked Sendable {
  fileprivate(set) var device: Device

  init(_ device: Device) { self.device = device }

  static func == (first: DeviceBox, second: DeviceBox) -> Bool { first.device == second.device }
}
