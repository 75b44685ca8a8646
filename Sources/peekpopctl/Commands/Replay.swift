import Glibc
import PeekPopCalibration
import PeekPopCommandLine
import PeekPopDetection
import PeekPopProtocol
import PeekPopReports
import PeekPopSystem

extension Command {
  static let replay = Command(
    "replay", summary: "Print what a subscriber would get from a recording", operands: ["FILE"],
    options: [
      .init("json", help: "Print every event as one line of JSON"),
      .init("explain", help: "Say why each firm press did not peek; with --json, on stderr"),
      .init("force", help: "With --json, also print the force of every touch"), .config,
    ],
    details: recordingFormats
  ) { arguments in
    let playback = try Playback(of: arguments.operands[0], arguments, reportsForce: arguments.has("force"))
    let printer = ReplayPrinter(json: arguments.has("json"), explaining: arguments.has("explain") ? playback : nil)
    // What came before a fault in the file is still printed.
    defer { try? printer.flush() }
    try playback.run(
      afterFrame: arguments.has("explain") ? printer.observe : nil, afterBatch: printer.flush, receive: printer.print)
    try printer.finish()
  }

  static let plot = Command(
    "plot", summary: "Draw a recording's force over time, with the levels, the button and each event",
    operands: ["FILE"],
    options: [.init("output", letter: "o", value: "OUT.svg", help: "Write here, not to standard output"), .config],
    details: recordingFormats
  ) { arguments in
    let path = arguments.operands[0]
    let target = arguments.value("output") ?? "-"
    try checkThatNothingIsLost(
      writing: target, reading: [(path, "the recording"), (arguments.value("config"), "the configuration")])
    var order = [String]()
    var traces = [String: Trace]()
    try Playback(of: path, arguments, reportsForce: true).run { event in
      if let device = event.info, traces[device.id] == nil {
        order.append(device.id)
        traces[device.id] = Trace(device: device, start: event.time)
      }
      if let device = event.device { traces[device]?.add(event) }
    }
    let picture = PeekPopReports.plot(order.compactMap { traces[$0] })
    let file = target == "-" ? .standardOutput : try FileDescriptor(path: target, flags: O_WRONLY | O_CREAT | O_TRUNC)
    try file.writeAll(picture, name: target)
  }
}

private final class ReplayPrinter {
  private let json: Bool
  private var writer = JSONWriter(capacity: 1 << 16)
  private var transcript = Transcript()
  private var explainers: [(device: String, explainer: Explainer)] = []

  init(json: Bool, explaining playback: Playback?) {
    self.json = json
    guard let playback else { return }
    explainers = zip(playback.reports, playback.resolutions).map {
      ($0.device.id, Explainer(device: $0.device, settings: $1.settings))
    }
  }

  func print(_ event: Event) {
    for index in explainers.indices where explainers[index].device == event.device {
      explain(explainers[index].explainer.observe(event))
    }
    if json { writer.write(lineFor: event) }
    guard event.type != .progress, !json || event.type == .ready, let line = transcript.line(for: event) else { return }
    writer.write(line: line)
  }

  func observe(_ pipeline: Pipeline) {
    for index in explainers.indices where explainers[index].device == pipeline.id {
      explain(explainers[index].explainer.observe(pipeline))
    }
  }

  func flush() throws {
    defer { writer.clear() }
    try FileDescriptor.standardOutput.writeAll(writer.bytes, name: "standard output")
  }

  func finish() throws {
    for (_, explainer) in explainers { say(explainer.summary) }
    try flush()
  }

  private func explain(_ explanation: (time: Microseconds, text: String)?) {
    if let explanation { say(transcript.line(explanation.text, at: explanation.time)) }
  }

  private func say(_ line: String) { if json { message(line) } else { writer.write(line: line) } }
}
