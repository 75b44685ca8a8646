import Glibc
import PeekPopCommandLine
import PeekPopDetection
import PeekPopDevices
import PeekPopProtocol
import PeekPopRecordings
import PeekPopSystem

extension Command {
  static let record = Command(
    "record", summary: "Record a touch device as an evemu file, for a bug report", operands: ["[NODE]"],
    options: [.init("output", letter: "o", value: "FILE", help: "Write this new file, not to standard output")],
    details: "It needs root. NODE may be left out if there is only one touch device. Ctrl-C ends the recording."
  ) { arguments in
    try requireRoot(to: "read a device to record it")
    let node = try arguments.operands.first ?? onlyTouchNode()
    let device = try EvdevDevice(node: node)
    guard TouchHardware(device.description) != nil else {
      throw Failure("\(node) (\(device.description.name.printable)) is no touchpad, touchscreen or pen")
    }
    let signals = try SignalQueue([SIGINT, SIGTERM, SIGHUP])
    let target = arguments.value("output") ?? "-"
    let file = target == "-" ? .standardOutput : try FileDescriptor(path: target, flags: O_WRONLY | O_CREAT | O_EXCL)
    var recorder = Recorder(device)
    try file.writeAll(recorder.take(), name: target)
    message("Recording \(device.description.name.printable), with the position of every touch. Ctrl-C ends it.")

    let epoll = try Epoll()
    for descriptor in [device.descriptor, signals.descriptor] { try epoll.add(descriptor.raw, token: 0) }
    var isPresent = true
    while isPresent && signals.next() == nil {
      epoll.wait { _, _ in }
      isPresent = device.read { recorder.add($0) }
      try file.writeAll(recorder.take(), name: target)
    }
    if !isPresent { message("The device has gone.") }
    if recorder.isEmpty { message("No events came. Was it the right device, and has no other program grabbed it?") }
  }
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

/// Writes evemu text, without the keys of a device that is also a keyboard.
private struct Recorder {
  private var text: String
  private var start: Microseconds?
  /// The kernel sends only changes, so a recording begins with what is not zero.
  private var state: [InputEvent] = []

  init(_ device: EvdevDevice) {
    var description = device.description
    description.codes[Evdev.key] = description.codes[Evdev.key]?.filter(Evdev.Key.buttons.contains)
    description.codes[Evdev.miscellaneous] = nil
    text = description.evemuText
    device.snapshot(at: 0) { event in
      let isTrackingID = event.type == Evdev.absolute && event.code == Evdev.Absolute.trackingID
      if Self.selectsSlot(event), state.last.map(Self.selectsSlot) == true { state.removeLast() }
      if event.value != (isTrackingID ? -1 : 0) || event.endsFrame || Self.selectsSlot(event) { state.append(event) }
    }
  }

  var isEmpty: Bool { start == nil }

  mutating func add(_ event: InputEvent) {
    let isButton = event.type == Evdev.key && Evdev.Key.buttons.contains(event.code)
    guard isButton || event.type == Evdev.absolute || event.type == Evdev.sync else { return }
    if start == nil {
      start = event.time - 1
      text = text + state.map(\.evemuText).joined()
    }
    var event = event
    event.time = max(event.time - (start ?? 0), 0)
    text += event.evemuText
  }

  mutating func take() -> String {
    defer { text = "" }
    return text
  }

  private static func selectsSlot(_ event: InputEvent) -> Bool {
    event.type == Evdev.absolute && event.code == Evdev.Absolute.slot
  }
}
