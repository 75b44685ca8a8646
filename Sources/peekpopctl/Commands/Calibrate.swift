import Glibc
import PeekPopCalibration
import PeekPopClient
import PeekPopCommandLine
import PeekPopConfiguration
import PeekPopProtocol
import PeekPopSystem
import PeekPopText

extension Command {
  static let calibrate = Command(
    "calibrate", summary: "Find levels for your device and your fingers",
    options: [
      .init("save", help: "Write the result as a drop-in, and reload the daemon; needs root"),
      .init("device", value: "DEVICE", help: "The id, node or part of the name; else the first that you touch"),
      .init("ordinary", value: "FILE", help: "Take ordinary use from a recording; repeatable"),
      .init("firm", value: "FILE", help: "Take firm presses from a recording; repeatable"),
      .init("hard", value: "FILE", help: "Take hard presses from a recording; repeatable"), .config,
    ],
    details: "It prints a [device] section. Without recordings it guides you on the terminal.\n" + recordingFormats
  ) { arguments in
    if arguments.has("save") { try requireRoot(to: "save a calibration") }
    let hasRecordings = CalibrationStep.allCases.contains { arguments.has($0.rawValue) }
    let samples = try hasRecordings ? Samples(recordedIn: arguments) : Samples(guiding: arguments)
    let device = samples.report.device
    guard device.sensing != .nothing else {
      return try deliver(device.holdSection(because: ["The device senses no pressure."]), for: device, arguments)
    }
    let calibration = try samples.calibration()
    let keepsSensing = samples.report.setting("sensing")?.origin != "profile"
    let section = calibration.section(for: device, keepsSensing: keepsSensing)
    if calibration.verdict == .overlap {
      message("Your ordinary use and your firm presses overlap. Try again with firmer presses, or use hold:")
      // Hold gives up force and pop, which is for the user to decide.
      if arguments.has("save") {
        try output(section, terminator: "")
        throw Failure("nothing was saved; to use hold, put this section in \(dropInPath(for: device))")
      }
    }
    try deliver(section, for: device, arguments)
  }
}

enum CalibrationStep: String, CaseIterable {
  case ordinary, firm, hard
}

/// What one device showed in each step.
struct Samples {
  let report: DeviceReport
  var attempts: [CalibrationStep: [Attempt]] = [:]

  var meter: AttemptMeter {
    let milliseconds = report.setting("dwell").flatMap { Double($0.value.dropLast(2)) } ?? 0
    return AttemptMeter(device: report.device, dwell: Microseconds(exactly: (milliseconds * 1000).rounded()) ?? 0)
  }

  fileprivate func calibration() throws -> Calibration {
    let calibration = Calibration(
      ordinary: attempts[.ordinary] ?? [], firm: attempts[.firm] ?? [], hard: attempts[.hard] ?? [],
      sensing: report.device.sensing)
    guard let calibration else {
      throw Failure(
        "found no firm press: one finger, held for a moment\(report.device.requireClick ? ", with a click" : "")")
    }
    return calibration
  }
}

extension Samples {
  fileprivate init(recordedIn arguments: Arguments) throws {
    guard arguments.has("ordinary") && arguments.has("firm") else {
      throw UsageError("recordings are needed for both --ordinary and --firm")
    }
    var samples: Samples?
    for step in CalibrationStep.allCases {
      for path in arguments.values(step.rawValue) {
        let playback = try Playback(of: path, arguments, reportsForce: true)
        let reports = try playback.reports.chosen(by: arguments)
        guard let report = reports.first, reports.count == 1 else {
          throw Failure("\(path) has several devices; name one with --device")
        }
        var all = samples ?? Samples(report: report)
        guard report.device.label == all.report.device.label else {
          throw Failure("\(path) is of \(report.device.name.quoted), not of \(all.report.device.name.quoted)")
        }
        var meter = all.meter
        try playback.run { if $0.device == report.device.id { meter.add($0) } }
        all.attempts[step, default: []] += meter.attempts
        samples = all
      }
    }
    guard let samples else { throw UsageError("no recording was named") }
    self = samples
  }
}

extension DeviceReport {
  fileprivate func setting(_ key: String) -> Setting? { settings.first { $0.key == key } }
}

extension [DeviceReport] {
  /// Those that `--device` allows. There is at least one.
  func chosen(by arguments: Arguments) throws -> [DeviceReport] {
    guard !isEmpty else { throw Failure("the daemon reads no touch device; 'peekpopctl doctor' tells why") }
    guard let wanted = arguments.value("device") else { return self }
    let exact = filter { [$0.device.id, $0.device.hardwareID, $0.node].contains(wanted) }
    let found = exact.isEmpty ? filter { $0.device.name.matches(glob: "*\(wanted)*") } : exact
    guard found.isEmpty else { return found }
    let known = map { "\($0.device.id) \($0.device.name.quoted)" }.joined(separator: ", ")
    throw Failure("no device matches \(wanted.quoted); there is \(known)")
  }
}

private func dropInPath(for device: Device) -> String {
  "\(ConfigurationSource.system.dropInFolder ?? ".")/90-calibrated-\(device.label)-\(device.kind.rawValue).conf"
}

private func deliver(_ section: String, for device: Device, _ arguments: Arguments) throws {
  try output(section, terminator: "")
  let path = dropInPath(for: device)
  guard arguments.has("save") else { return message("To keep this, put it in \(path), or calibrate with --save.") }
  // The daemon is not root, and must be able to read what root writes.
  umask(0o022)
  try Files.makeFolder(Files.folder(of: path))
  try Files.replace(path, with: section)
  guard let daemon = try? DaemonConnection() else { return message("Saved \(path). No daemon is running.") }
  do { _ = try daemon.call("Reload") } catch { throw Failure("saved \(path), but it is not in force: \(error)") }
  message("Saved \(path), and reloaded the daemon.")
}
