import PeekPopCalibration
import PeekPopClient
import PeekPopCommandLine
import PeekPopConfiguration
import PeekPopDetection
import PeekPopPreferences
import PeekPopProtocol
import PeekPopRecordings
import PeekPopSystem
import PeekPopText

extension Command {
  static let calibrate = Command(
    "calibrate", summary: "Find levels for your device and your fingers",
    options: [
      .init("save", help: "If the result is better, save it: for you, or as root for everyone"),
      .init("device", value: "DEVICE", help: "The id, node or part of the name; else the first that you touch"),
      .init("ordinary", value: "FILE", help: "Take ordinary use from a recording; repeatable"),
      .init("firm", value: "FILE", help: "Take firm presses from a recording; repeatable"),
      .init("hard", value: "FILE", help: "Take hard presses from a recording; repeatable"), .config,
    ],
    details: "It prints a [device] section. Without recordings it guides you on the terminal.\n" + recordingFormats
  ) { arguments in
    let hasRecordings = Practice.Step.allCases.contains { arguments.has($0.rawValue) }
    if hasRecordings { try calibrateFromRecordings(arguments) } else { try calibrateLive(arguments) }
  }
}

private func calibrateLive(_ arguments: Arguments) throws {
  guard !arguments.has("config") else { throw UsageError("--config needs recordings") }
  let reports = try connect().devices().devices.chosen(by: arguments)
  let candidates = reports.filter { $0.device.sensing != .nothing }
  guard !candidates.isEmpty else { return try proposeHold(for: reports[0].device, arguments) }
  // Nobody should press for a minute and only then hear that it cannot be saved.
  if arguments.has("save") && !savesForEveryone { try checkOwnSettings() }
  let practice = try CalibrationGuide().run(choosingFrom: candidates)
  // Installed files that cannot be read are not in force, and hide nothing.
  try conclude(practice.proposal(), on: practice.hardware, among: (try? files(of: .system)) ?? [], arguments)
}

private func calibrateFromRecordings(_ arguments: Arguments) throws {
  guard arguments.has("ordinary") && arguments.has("firm") else {
    throw UsageError("recordings are needed for both --ordinary and --firm")
  }
  // What is to be saved has to beat what is installed.
  let source = arguments.value("config").map(ConfigurationSource.file) ?? (arguments.has("save") ? .system : .builtIn)
  let present = try files(of: source)
  let configuration = try Configuration(present.map(\.text))
  var first: (device: Device, practice: Practice)?
  for step in Practice.Step.allCases {
    for path in arguments.values(step.rawValue) {
      let recording = try openRecording(path)
      let reports = Playback(recording, configuration: configuration).reports
      let chosen = try reports.chosen(by: arguments)
      guard chosen.count == 1, let index = reports.firstIndex(of: chosen[0]) else {
        throw Failure("\(path) has several devices; name one with --device")
      }
      let device = reports[index].device
      first = first ?? (device, Practice(on: recording.devices[index]))
      if let other = first?.device, other.label != device.label {
        throw Failure("\(path) is of \(device.name.quoted), not of \(other.name.quoted)")
      }
      var events: [InputEvent] = []
      while let batch = try recording.nextBatch() { events += batch.filter { $0.device == index }.map(\.event) }
      first?.practice.add(events, to: step)
    }
  }
  guard let (device, practice) = first else { throw UsageError("no recording was named") }
  guard device.sensing != .nothing else { return try proposeHold(for: device, arguments) }
  var inForce = present.map(\.text)
  if source == .system && !savesForEveryone {
    let resolution = Resolution(for: practice.hardware, in: configuration, own: try OwnSettingsFile().settings())
    inForce = [resolution.report(id: device.id, node: nil).configuration]
  }
  try conclude(Proposal(from: practice, files: inForce), on: practice.hardware, among: present, arguments)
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
