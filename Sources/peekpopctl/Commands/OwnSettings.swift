import Glibc
import PeekPopClient
import PeekPopCommandLine
import PeekPopConfiguration
import PeekPopControl
import PeekPopPreferences
import PeekPopProtocol
import PeekPopSystem
import PeekPopText

extension Command {
  static let sensitivity = Command(
    "sensitivity", summary: "Show or set how hard you have to press", operands: ["[light|medium|firm]"],
    options: [.init("device", value: "DEVICE", help: "Only for the device with this id, node or part of a name")],
    details: "It scales every level of a device, for you alone, and saves that in ~/.config/peekpop/peekpop.conf."
  ) { arguments in
    guard let word = arguments.operands.first else { return try showSensitivity(arguments) }
    guard let sensitivity = Sensitivity(rawValue: word.lowercased()) else {
      throw UsageError(unknown("sensitivity", word, known: Sensitivity.allCases.map(\.rawValue)))
    }
    try refuseSudo(for: "sensitivity is for your own hand")
    let devices = arguments.has("device") ? try connect().devices().devices.chosen(by: arguments) : []
    try saveOwnSettings { editor in
      if devices.isEmpty { editor.setSensitivity(sensitivity) }
      for report in devices { editor.set([("sensitivity", sensitivity.rawValue)], for: report.device) }
    }
    try output(sensitivity.rawValue)
  }

  static let apply = Command(
    "apply", summary: "Hand your own peekpop.conf to the daemon, as the agent does when it is saved"
  ) { _ in
    try refuseSudo(for: "apply is for your own settings")
    let offer = try OwnSettingsFile().settings().offer()
    let daemon = try connect()
    let receipt = try explainingRefusal(ending: "the old settings stay") { try daemon.hand(over: offer) }
    message(receipt.isActive ? "Your settings are in force." : waitingForSeat)
  }
}

/// Changes the user's file, and says what has come of it.
func saveOwnSettings(_ edit: (inout INIEditor) -> Void) throws {
  let file = try OwnSettingsFile()
  guard let receipt = try explainingRefusal(ending: "nothing was saved", { try OwnSettingsFile.save(edit) }) else {
    return message("Saved \(file.path). No daemon is running.")
  }
  message("Saved \(file.path). " + (receipt.isActive ? "It is in force." : waitingForSeat))
  if AgentInstance(socketPath: DaemonConnection.socketPath).process == nil {
    message("No agent runs, so after a restart you need 'peekpopctl apply'. 'peekpopctl setup' starts the agent.")
  }
}

/// Fails if the user's file is bad, or the daemon would refuse it.
func checkOwnSettings() throws {
  try explainingRefusal(ending: "a calibration could not be saved") {
    _ = try connect().hand(over: OwnSettingsFile().settings().offer(isDryRun: true))
  }
}

private let waitingForSeat = "Your settings count once you are the seat's active user."

private func explainingRefusal<Value>(ending: String, _ work: () throws -> Value) throws -> Value {
  do { return try work() } catch let error as ClientError {
    guard case .refused = error else { throw error }
    message(error.faults ?? "peekpopctl: \(error)")
  } catch let faults as Faults {
    message("\(faults)")
  }
  throw Failure(ending)
}

/// One word, and below it each device that has another.
private func showSensitivity(_ arguments: Arguments) throws {
  let all = try arguments.has("device") ? connect().devices().devices.chosen(by: arguments) : nil
  let reports = all ?? (try? DaemonConnection().devices().devices) ?? []
  let inForce = reports.compactMap { report in report.setting("sensitivity").map { (report.device, $0.value) } }
  let saved = try OwnSettingsFile().settings().sensitivity?.rawValue
  let shared = Set(inForce.map(\.1)).count == 1 ? inForce[0].1 : nil
  let word = (all == nil ? saved ?? shared : shared ?? saved) ?? Sensitivity.medium.rawValue
  try output(word)
  for (device, other) in inForce where other != word { try output("\(device.name.printable) has \(other) now") }
}
