import Glibc
import PeekPopCalibration
import PeekPopCommandLine
import PeekPopConfiguration
import PeekPopDetection
import PeekPopDevices
import PeekPopRecordings
import PeekPopSystem
import PeekPopText

extension Command {
  static let report = Command(
    "report", summary: "Record a guided minute of clicks, drags and hard presses, to send to the project",
    operands: ["[NODE]"], options: [.init("output", letter: "o", value: "FILE", help: "Write this new file")],
    details: """
      It needs root. NODE may be left out if there is only one touch device.
      The file has no absolute position and no serial number. Nothing is sent anywhere.
      """
  ) { arguments in
    let device = try openTouchDevice(arguments.operands.first)
    guard PracticeTerminal.isAvailable else { throw Failure("a report needs a terminal, to guide you") }
    let path = arguments.value("output") ?? unusedName(for: device.description)
    if path != "-" {
      // Better said now than after a minute's work.
      if Files.exists(path) { throw SystemError("create \(path)", code: EEXIST) }
      try systemCall("create \(path)") { access(Files.folder(of: path), W_OK) }
    }
    var guide = try ReportGuide(device)
    let report = try guide.run()
    let text = report.text(kernel: kernelRelease())
    try openPrivately(path).writeAll(text, name: path)
    try showWhatPeeks(in: report, text: text)
    message("\nWrote \(path). Please attach it to a \"Device report\" issue of the project.")
  }
}

private struct ReportGuide {
  private let device: EvdevDevice
  private let terminal: PracticeTerminal
  private var recorder: Recorder

  init(_ device: EvdevDevice) throws {
    self.device = device
    terminal = try PracticeTerminal(following: .presses)
    recorder = Recorder(device)
  }

  mutating func run() throws -> OwnerReport {
    var report = OwnerReport(recorder.description)
    let click = device.description.has(key: Evdev.Key.left) ? "click" : "tap"
    message("Recording \(device.description.name.printable). Ctrl-C stops without writing anything.")
    message("Your bindings are held back, but \(click)s do reach the desktop: keep the pointer over an empty spot.")
    report.add(
      .clicks, peeks: 0,
      events: try record(
        "1/3  Clicks. For twenty seconds, \(click) and double-\(click) as you always do, some heavily."))
    report.add(
      .drags, peeks: 0,
      events: try record(
        "2/3  Drags. For twenty seconds, point, scroll, and drag as if to select text or move a window."))
    let presses = try record(
      "3/3  Hard presses. Press hard with one finger, as if for a preview. Hold still for a second, and lift.\n"
        + "     Do that five times.")
    report.add(.hardPresses, peeks: try askForCount(), events: presses)
    return report
  }

  private mutating func record(_ instructions: String) throws -> [InputEvent] {
    message("\n\(instructions)\n     Then press Enter.")
    var events: [InputEvent] = []
    var touches = 0
    while true {
      try terminal.live.show("touches: \(touches)")
      let line = try nextLine()
      let fresh = recorder.take()
      events += fresh
      touches += fresh.count { $0.type == Evdev.key && $0.code == Evdev.Key.touch && $0.value == 1 }
      guard line != nil else { continue }
      if !events.isEmpty { return events }
      try terminal.live.printAbove("Nothing has been recorded yet. Is it the right device?")
    }
  }

  /// The label comes from the owner. One from the detector would test nothing.
  private mutating func askForCount() throws -> Int {
    while true {
      message("How many hard presses did you make? [5] ", terminator: "")
      var answer: String?
      while answer == nil { answer = try nextLine()?.trimmed }
      if answer == "" { return 5 }
      if let count = answer.flatMap({ UInt8($0) }) { return Int(count) }
    }
  }

  /// Waits for anything to happen. Nil unless that was a typed line.
  private mutating func nextLine() throws -> String? {
    switch try terminal.next(orReadable: device.descriptor) {
    case .line(let line): return line
    case .readable: guard recorder.read() else { throw Failure("the device has gone; nothing was written") }
    case .daemon: break
    }
    return nil
  }
}

private func showWhatPeeks(in report: OwnerReport, text: String) throws {
  let recording = try Recording(RecordingSource(bytes: Array(text.utf8), name: "the report"))
  var peeks: [Int64] = []
  try Playback(recording, configuration: Configuration()).run { if $0.type == .peek { peeks.append($0.time) } }
  message("\nWith the built-in settings:")
  for part in report.parts {
    let found = peeks.count(where: part.time.contains)
    message("  \(part.activity.rawValue.padded(to: 12))  \(found) peeked, and \(part.peeks) should")
  }
}

/// It ends in .txt, since issue trackers take few other kinds of attachment.
private func unusedName(for device: DeviceDescription) -> String {
  let stem = "peekpop-report-" + device.hardwareID.split(separator: ":").joined(separator: "-")
  return (1...).lazy.map { stem + ($0 == 1 ? "" : "-\($0)") + ".txt" }.first { !Files.exists($0) } ?? stem
}

private func kernelRelease() -> String {
  var system = utsname()
  uname(&system)
  return withUnsafeBytes(of: system.release) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
}
