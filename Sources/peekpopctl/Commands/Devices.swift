import PeekPopCalibration
import PeekPopClient
import PeekPopCommandLine
import PeekPopDoctor
import PeekPopProtocol
import PeekPopReports
import PeekPopSystem
import PeekPopText

extension Command {
  static let devices = Command(
    "devices", summary: "Say what each device senses, how it is set, and whether peek will work",
    operands: ["[RECORDING]"], options: [.init("json", help: "Print one JSON object for each device"), .config],
    details: "With a recording, it describes the recorded devices and needs no daemon."
  ) { arguments in
    let recording = arguments.operands.first
    if recording == nil && arguments.has("config") { throw UsageError("--config needs a recording") }
    let survey =
      try recording.map { DeviceSurvey(devices: try reports(of: $0, arguments), unreadable: []) }
      ?? connect().devices()
    let paragraphs = survey.devices.map(\.paragraph) + survey.unreadable.map(\.paragraph)
    if paragraphs.isEmpty { return message("The daemon has found no touchpad, touchscreen or pen.") }
    guard arguments.has("json") else { return try output(paragraphs.joined(separator: "\n\n")) }
    for report in survey.devices { try output(report.json.text) }
    for device in survey.unreadable { message(device.paragraph) }
  }

  static let status = Command(
    "status", summary: "Show the daemon's state, and whether you get presses",
    options: [.init("json", help: "Print one JSON object")]
  ) { arguments in
    let status = try connect().status()
    if arguments.has("json") { return try output(status.json.text) }
    try output(
      """
      version      \(status.version)
      realtime     \(status.isRealtime ? "yes" : "no")
      subscribers  \(status.subscribers)
      receiving    \(status.refusal.map { "no: \($0)" } ?? "yes")
      """)
  }
}

private func reports(of path: String, _ arguments: Arguments) throws -> [DeviceReport] {
  let playback = try Playback(of: path, arguments)
  // The click and the highest pressure show only in the events. A pipe may never end, and a fault is for replay to tell.
  if playback.hasEnd { try? playback.run { _ in } }
  return playback.reports
}

extension DeviceReport {
  fileprivate var paragraph: String {
    let size = "\(device.widthMM.fixed(0)) × \(device.heightMM.fixed(0)) mm"
    var senses = device.sensing.words
    if let low = device.rawMinimum, let high = device.rawMaximum { senses += ", from \(low) to \(high)" }
    if let unitsPerGram = device.unitsPerGram { senses += ", \(unitsPerGram) to the gram" }
    var rows =
      [
        ("device", "\(device.kind.rawValue) \(device.hardwareID), \(size), on \(device.seat)"), ("senses", senses),
        ("profile", profile),
      ]
    if let ticksInWords { rows.append(("ticks", ticksInWords)) }
    rows += settings.map { ($0.key, "\($0.value.padded(to: 12)) (\($0.origin))") }
    let isAsWritten = setting("peek")?.value.hasSuffix("x") == false && setting("sensitivity")?.value == "medium"
    if hand?.force != nil { rows.append(("hand", handInWords)) }
    if let levels = device.levels, !isAsWritten || hand?.peek != nil {
      rows.append(("levels now", "peek \(device.text(force: levels.peek)), pop \(device.text(force: levels.pop))"))
    }
    if let pressureBeyondRange { rows.append(("highest pressure", "\(pressureBeyondRange), beyond its range")) }
    rows += warnings.map { ("warning", $0) }
    let title = "\(device.name) (\(device.id), \(node ?? "recording"))"
    let lines = [title, "  " + explanation] + rows.map { "  \($0.padded(to: 19)) \($1)" }
    return lines.map(\.printable).joined(separator: "\n")
  }
}

extension UnreadableDevice {
  fileprivate var paragraph: String { "\(name.printable) (\(node))\n  Peek will not work: \(explanation.printable)." }
}
