import Glibc
import PeekPopCommandLine
import PeekPopDetection
import PeekPopDevices
import PeekPopProtocol
import PeekPopRecordings
import PeekPopSystem
import PeekPopText

extension Command {
  static let record = Command(
    "record", summary: "Record a touch device as an evemu file, for a bug report", operands: ["[NODE]"],
    options: [.init("output", letter: "o", value: "FILE", help: "Write this new file, not to standard output")],
    details: "It needs root. NODE may be left out if there is only one touch device. Ctrl-C ends the recording."
  ) { arguments in
    let device = try openTouchDevice(arguments.operands.first)
    let signals = try SignalQueue([SIGINT, SIGTERM, SIGHUP])
    let target = arguments.value("output") ?? "-"
    let file = try openPrivately(target)
    var recorder = Recorder(device)
    try file.writeAll(recorder.description.evemuText(), name: target)
    message("Recording \(device.description.name.printable), with the position of every touch. Ctrl-C ends it.")

    let epoll = try Epoll()
    for descriptor in [device.descriptor, signals.descriptor] { try epoll.add(descriptor.raw, token: 0) }
    var isPresent = true
    while isPresent && signals.next() == nil {
      epoll.wait { _, _ in }
      isPresent = recorder.read()
      try file.writeAll(recorder.take().map(\.evemuText).joined(), name: target)
    }
    if !isPresent { message("The device has gone.") }
    if recorder.start == nil {
      message("No events came. Was it the right device, and has no other program grabbed it?")
    }
  }
}
