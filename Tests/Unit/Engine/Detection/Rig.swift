import PeekPopDetection
import PeekPopProtocol

extension DeviceDescription {
  /// 160 × 110 mm at 40 units to the millimetre, with pressure from 0 to 1000. A force pad is a Magic Trackpad,
  /// whose levels are 0.66 and 0.90.
  static func touch(_ kind: DeviceKind = .touchpad, sensing: Sensing = .force, slots: Bool = true) -> Self {
    var description = DeviceDescription()
    let x = Axis(maximum: 6400, resolution: 40)
    let y = Axis(maximum: 4400, resolution: 40)
    let keys: [DeviceKind: Set<UInt16>] = [
      .touchpad: [Evdev.Key.left, Evdev.Key.oneFinger, Evdev.Key.twoFingers], .pen: [Evdev.Key.toolPen],
    ]
    description.codes[Evdev.key] = keys[kind, default: []].union([Evdev.Key.touch])
    description.axes = [Evdev.Absolute.x: x, Evdev.Absolute.y: y]
    if slots && kind != .pen {
      description.axes[Evdev.Absolute.slot] = Axis(maximum: 4)
      description.axes[Evdev.Absolute.slotX] = x
      description.axes[Evdev.Absolute.slotY] = y
    }
    if sensing != .nothing {
      description.axes[slots && kind != .pen ? Evdev.Absolute.slotPressure : Evdev.Absolute.pressure] = Axis(
        maximum: 1000)
    }
    if sensing == .force { description.properties.insert(Evdev.Property.pressurePad) }
    if sensing == .force && kind == .touchpad {
      description.vendor = 0x004c
      description.product = 0x0265
    }
    if kind != .touchpad { description.properties.insert(Evdev.Property.direct) }
    return description
  }

  /// A force pad of which nothing is known, so that its levels follow its click.
  static func pressurePad(maximum: Int32 = 1000) -> Self {
    var description = touch()
    description.vendor = 0x1234
    description.axes[Evdev.Absolute.slotPressure]?.maximum = maximum
    return description
  }
}

/// Fingers on a pipeline, on a clock of its own. Each action is one frame, a millisecond after the last.
final class Rig {
  let pipeline: Pipeline
  var outbox = Outbox()
  private(set) var time: Microseconds = 1_000_000
  private var lastID: Int32 = 0

  init(_ description: DeviceDescription = .touch(), _ adjust: (inout Settings) -> Void = { _ in }) {
    guard let hardware = TouchHardware(description) else { preconditionFailure("the test's device is no touch device") }
    var settings = Settings(for: hardware)
    adjust(&settings)
    pipeline = Pipeline(id: "d1", hardware: hardware, settings: settings)
  }

  /// The events of presses other than progress, such as "begin peek end:released".
  var steps: String {
    let steps = outbox.events.filter { $0.press != nil && $0.type != .progress }
    return steps.map { $0.type.rawValue + ($0.reason.map { ":" + $0.rawValue } ?? "") }.joined(separator: " ")
  }

  func first(_ type: EventType) -> Event? { outbox.events.first { $0.type == type } }

  @discardableResult
  func frame(slot: Int32 = 0, axes: [(UInt16, Int32)] = [], keys: [(UInt16, Bool)] = []) -> Rig {
    time += 1000
    for (code, value) in [(Evdev.Absolute.slot, slot)] + axes { send(Evdev.absolute, code, value) }
    for (code, isDown) in keys { send(Evdev.key, code, isDown ? 1 : 0) }
    send(Evdev.sync, Evdev.Sync.report)
    return self
  }

  func send(_ type: UInt16, _ code: UInt16, _ value: Int32 = 0) {
    pipeline.process(InputEvent(time: time, type: type, code: code, value: value), to: &outbox)
  }

  @discardableResult
  func touch(_ force: Double = 0.1, slot: Int32 = 0) -> Rig {
    lastID += 1
    let axes = [(Evdev.Absolute.trackingID, lastID)] + Self.place(80, 55) + Self.pressure(force)
    return frame(slot: slot, axes: axes, keys: [(Evdev.Key.touch, true)])
  }

  /// Lands a contact that only its size shows to be a palm.
  @discardableResult
  func palm(_ force: Double, slot: Int32) -> Rig {
    send(Evdev.absolute, Evdev.Absolute.slot, slot)
    send(Evdev.absolute, Evdev.Absolute.slotSize, 1000)
    return touch(force, slot: slot)
  }

  @discardableResult func press(_ force: Double) -> Rig { frame(axes: Self.pressure(force)) }
  @discardableResult func click(_ isDown: Bool = true) -> Rig { frame(keys: [(Evdev.Key.left, isDown)]) }
  /// Clicks, and waits until the click is too old to be a quick one.
  @discardableResult func holdClick() -> Rig { click().wait(400) }
  @discardableResult func move(to x: Double, _ y: Double = 55) -> Rig { frame(axes: Self.place(x, y)) }

  @discardableResult
  func lift() -> Rig {
    frame(axes: [(Evdev.Absolute.trackingID, -1)], keys: [(Evdev.Key.touch, false), (Evdev.Key.left, false)])
  }

  @discardableResult
  func wait(_ milliseconds: Microseconds) -> Rig {
    time += milliseconds * 1000
    pipeline.advance(through: time, to: &outbox)
    return self
  }

  private static func pressure(_ force: Double) -> [(UInt16, Int32)] {
    [Evdev.Absolute.slotPressure, Evdev.Absolute.pressure].map { ($0, Int32((force * 1000).rounded())) }
  }

  private static func place(_ x: Double, _ y: Double) -> [(UInt16, Int32)] {
    let x = Int32(x * 40)
    let y = Int32(y * 40)
    return [(Evdev.Absolute.slotX, x), (Evdev.Absolute.slotY, y), (Evdev.Absolute.x, x), (Evdev.Absolute.y, y)]
  }
}
