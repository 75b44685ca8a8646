import Glibc
import PeekPopClient
import PeekPopCommandLine
import PeekPopDoctor
import PeekPopProtocol
import PeekPopSystem
import PeekPopText

extension Command {
  static let haptics = Command("haptics", summary: "Try the ticks of a force pad", subcommands: [hapticsTest])

  private static let hapticsTest = Command(
    "test", summary: "Play the peek's pulse and then the pop's, on each pad that can tick",
    options: [.init("device", value: "ID", help: "Only on the device with this id or event node")],
    details: "Rest a finger on the pad to feel them. The key 'haptics' in peekpop.conf(5) sets their strength."
  ) { arguments in
    let daemon = try connect()
    var reports = try daemon.devices().devices
    if let wanted = arguments.value("device") {
      reports = reports.filter { $0.device.id == wanted || $0.node == wanted }
      if reports.isEmpty { throw Failure("there is no device '\(wanted.printable)'; see 'peekpopctl devices'") }
    }
    let pads = reports.map(\.device).filter { $0.ticks == true }
    guard !pads.isEmpty else {
      let causes = reports.map { "\($0.device.name): \($0.tickObstacle ?? "it is a recording")".printable }
      throw Failure(
        (["no pad can tick"] + (causes.isEmpty ? ["The daemon has no device."] : causes)).joined(separator: "\n  "))
    }
    let pauseMicroseconds: useconds_t = 600_000
    for pad in pads {
      for pulse in [Pulse.peek, .pop] {
        usleep(pauseMicroseconds)
        try daemon.play(pulse, device: pad.id)
        try output("\(pad.name.printable) (\(pad.id)): \(pulse.rawValue)")
      }
    }
  }
}
