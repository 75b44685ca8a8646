import Glibc
import PeekPopClient
import PeekPopCommandLine
import PeekPopProtocol
import PeekPopReports
import PeekPopSystem

extension Command {
  static let monitor = Command(
    "monitor", summary: "Show presses as they happen, on a terminal with a live force bar",
    options: [
      .init("json", help: "Print every event as one line of JSON"),
      .init("force", help: "With --json, also print the force of every touch"),
      .init("until-removed", help: "Stop when the last device goes, as at the end of a replay"),
    ]
  ) { arguments in
    let live = FileDescriptor.standardOutput.isTerminal && !arguments.has("json")
    var monitor = Monitor(json: arguments.has("json"), live: live ? LiveLine(terminal: .standardOutput) : nil)
    if let refusal = try connect().status().refusal {
      message("No presses will show for now: \(refusal).")
    }
    do {
      try monitor.run(force: live || arguments.has("force"), untilRemoved: arguments.has("until-removed"))
    } catch let error as ClientError where live && error.isNotAllowed {
      message("The force stream is switched off, so the bar moves only during presses.")
      try monitor.run(force: false, untilRemoved: arguments.has("until-removed"))
    }
  }
}

private struct Monitor {
  let json: Bool
  let live: LiveLine?
  var transcript = Transcript()

  mutating func run(force: Bool, untilRemoved: Bool) throws {
    let daemon = try connect()
    try daemon.subscribe(force: force)
    defer { try? live?.show("") }
    while true {
      while let event = try daemon.availableEvent() {
        try show(event)
        if untilRemoved && event.type == .deviceRemoved && transcript.devices.isEmpty { return }
      }
      daemon.descriptor.wait(for: POLLIN)
    }
  }

  private mutating func show(_ event: Event) throws {
    let line = transcript.line(for: event)
    if json { return try output(event.jsonText) }
    guard let live else { return try line.map { try output($0) } ?? () }
    if let line { try live.printAbove(line) }
    guard let device = event.device.flatMap({ transcript.devices[$0] }) else {
      return try live.show(transcript.devices.isEmpty ? "Waiting for a touch device" : "")
    }
    let force = event.type == .end ? 0 : event.force ?? 0
    try live.show(device.bar(force: force, width: live.barWidth(leaving: 16)))
  }
}
