import Glibc
import PeekPopCalibration
import PeekPopClient
import PeekPopCommandLine
import PeekPopConfiguration
import PeekPopDetection
import PeekPopPreferences
import PeekPopProtocol
import PeekPopSystem
import PeekPopText

typealias NamedFile = (path: String, text: INIFile)

/// Root saves a drop-in, and everyone else their own settings.
var savesForEveryone: Bool { geteuid() == 0 }

func files(of source: ConfigurationSource) throws -> [NamedFile] {
  try source.paths().map { ($0, try INIFile(path: $0)) }
}

/// Prints the section and how it did, and saves it if that was asked for and it is an improvement.
func conclude(_ proposal: Proposal, on hardware: TouchHardware, among files: [NamedFile], _ arguments: Arguments) throws
{
  let path = target(for: proposal.device)
  let addsDropIn = proposal.verdict == .improvement && savesForEveryone
  // Hold is no advice for someone whose levels work.
  if proposal.proposed != nil || proposal.verdict == .overlap { try output(proposal.section, terminator: "") }
  message("\n" + proposal.table + "\n")

  var files = files
  if addsDropIn {
    files.removeAll { $0.path == path }
    let later = files.firstIndex { Files.folder(of: $0.path) == Files.folder(of: path) && $0.path > path }
    files.insert((path, INIFile(Array(proposal.section.utf8), file: path)), at: later ?? files.endIndex)
  }
  let hidden = hardware.hiddenSettings(in: files.map(\.text))
  if !hidden.isEmpty {
    message(addsDropIn ? "With this section saved, one file overrides another:" : "One file overrides another:")
    message(hidden.map { "  " + $0 + "\n" }.joined())
  }

  switch proposal.verdict {
  case .improvement: return try offer(proposal.section, for: proposal.device, arguments)
  case .alreadyRight: return message("The present levels got all of this right, so there is nothing to save.")
  case .noBetter: message("The new levels are no better than the present ones. Try again, with a clearer difference.")
  case .worseThanBuiltIn:
    message("The built-in levels do better. Remove your own; 'peekpopctl devices' says where they are.")
  case .overlap:
    // Hold gives up force and pop, which is for the user to decide.
    message("Your ordinary use and your firm presses overlap. Try again with firmer presses.")
    message("Or, to peek by holding still, put the section above in \(path).")
  }
  if arguments.has("save") { throw Failure("nothing was saved") }
}

func proposeHold(for device: Device, _ arguments: Arguments) throws {
  let section = device.holdSection(because: ["The device senses no pressure."])
  try output(section, terminator: "")
  try offer(section, for: device, arguments)
}

private func target(for device: Device) -> String {
  if !savesForEveryone, let own = OwnSettingsFile.path { return own }
  return "\(ConfigurationSource.system.dropInFolder ?? ".")/90-calibrated-\(device.label)-\(device.kind.rawValue).conf"
}

private func offer(_ section: String, for device: Device, _ arguments: Arguments) throws {
  let path = target(for: device)
  guard arguments.has("save") else { return message("To keep this, put it in \(path), or calibrate with --save.") }
  guard savesForEveryone else { return try saveOwnSettings { $0.adopt(calibration: section, of: device) } }
  // The daemon is not root, and must be able to read what root writes.
  umask(0o022)
  try Files.makeFolder(Files.folder(of: path))
  try Files.replace(path, with: section, mode: 0o644)
  guard let daemon = try? DaemonConnection() else { return message("Saved \(path). No daemon is running.") }
  do { try daemon.reload() } catch { throw Failure("saved \(path), but it is not in force: \(error)") }
  message("Saved \(path), and reloaded the daemon.")
}

extension Proposal {
  fileprivate var table: String {
    let columns = [("present", present), ("new", proposed), ("built in", builtIn)].compactMap { name, score in
      score.map { (name: name, score: $0) }
    }
    func row(_ title: String, _ cells: [String]) -> String {
      (title.padded(to: 30) + cells.map { $0.padded(to: 10) }.joined()).trimmed
    }
    let scores = columns.map(\.score)
    var rows = [
      row("Replayed with the levels", columns.map(\.name)),
      row("False peeks in ordinary use", scores.map { "\($0.falsePeeks)" }),
      row("Firm presses that peek", scores.map { "\($0.firmPeeks) of \($0.firmPresses)" }),
      row("Firm presses that pop too", scores.map { "\($0.firmPops)" }),
    ]
    if present.hardPresses > 0 {
      rows.append(row("Hard presses that pop", scores.map { "\($0.hardPops) of \($0.hardPresses)" }))
    }
    return rows.joined(separator: "\n")
  }
}
