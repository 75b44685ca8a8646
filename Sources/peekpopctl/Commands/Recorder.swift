import PeekPopCommandLine
import PeekPopDetection
import PeekPopDevices
import PeekPopProtocol
import PeekPopText

/// Opens the named node, or else the only touch device.
func openTouchDevice(_ named: String?) throws -> EvdevDevice {
  try requireRoot(to: "read a device to record it")
  let node = try named ?? onlyTouchNode()
  let device = try EvdevDevice(node: node)
  guard TouchHardware(device.description) != nil else {
    throw Failure("\(node) (\(device.description.name.printable)) is no touchpad, touchscreen or pen")
  }
  return device
}

private func onlyTouchNode() throws -> String {
  let nodes = try Udev().nodes()
  guard let node = nodes.first else { throw Failure("udev knows no touchpad, touchscreen or pen") }
  guard nodes.count == 1 else {
    let list = nodes.map { "\n  \($0.path)  \($0.name.printable)" }.joined()
    throw Failure("there are several touch devices; name one of them:" + list)
  }
  return node.path
}

/// Collects a device's events on a clock that starts at zero, without the keys of one that is also a keyboard.
struct Recorder {
  private(set) var description: DeviceDescription
  /// When the first event came.
  private(set) var start: Microseconds?
  private let device: EvdevDevice
  private var events: [InputEvent] = []
  /// The kernel sends only changes, so a recording begins with what is not zero.
  private var state: [InputEvent] = []

  init(_ device: EvdevDevice) {
    self.device = device
    description = device.description
    description.codes[Evdev.key] = description.codes[Evdev.key]?.filter(Evdev.Key.buttons.contains)
    description.codes[Evdev.miscellaneous] = nil
    device.snapshot(at: 0) { event in
      let isTrackingID = event.type == Evdev.absolute && event.code == Evdev.Absolute.trackingID
      if Self.selectsSlot(event), state.last.map(Self.selectsSlot) == true { state.removeLast() }
      if event.value != (isTrackingID ? -1 : 0) || event.endsFrame || Self.selectsSlot(event) { state.append(event) }
    }
  }

  /// Reads what is waiting. False if the device has gone.
  mutating func read() -> Bool { device.read { add($0) } }

  /// The events since the last call.
  mutating func take() -> [InputEvent] {
    defer { events = [] }
    return events
  }

  private mutating func add(_ event: InputEvent) {
    let isButton = event.type == Evdev.key && Evdev.Key.buttons.contains(event.code)
    guard isButton || event.type == Evdev.absolute || event.type == Evdev.sync else { return }
    if start == nil {
      start = event.time - 1
      events = state
    }
    var event = event
    event.time = max(event.time - (start ?? 0), 0)
    events.append(event)
  }

  private static func selectsSlot(_ event: InputEvent) -> Bool {
    event.type == Evdev.absolute && event.code == Evdev.Absolute.slot
  }
}
