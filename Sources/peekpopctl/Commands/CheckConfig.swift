import PeekPopBindings
import PeekPopCommandLine
import PeekPopConfiguration
import PeekPopSystem
import PeekPopText

extension Command {
  static let checkConfig = Command(
    "check-config", summary: "Check the daemon's or the agent's configuration", operands: ["[FILE]..."],
    details: "Without a file, it checks those that the daemon and your agent would read."
  ) { arguments in
    let isInstalled = arguments.operands.isEmpty
    let paths = isInstalled ? try installedConfigurationPaths() : arguments.operands
    let faults = isInstalled ? installedConfigurationFaults() : paths.flatMap(configurationFaults)
    guard faults.isEmpty else { throw Faults(faults) }
    if paths.isEmpty { message("There is no configuration file, and none is needed.") }
    for path in paths { try output("\(path): ok") }
  }
}

func installedConfigurationFaults() -> [Fault] {
  var faults: [Fault] = []
  do { _ = try ConfigurationSource.system.load() } catch { faults += error.all }
  do { if let path = AgentConfiguration.path() { _ = try AgentConfiguration.load(path) } } catch { faults += error.all }
  return faults
}

private func installedConfigurationPaths() throws -> [String] {
  try ConfigurationSource.system.paths() + [AgentConfiguration.path()].compactMap { $0 }
}

/// A file is the agent's by its name, or by its first section that either program knows.
func configurationFaults(in path: String) -> [Fault] {
  do {
    let bytes = try ConfigurationFile.bytes(of: path)
    let file = INIFile(bytes, file: path)
    let known = file.sections.lazy.map(\.name).first(
      where: (Configuration.sectionNames + AgentConfiguration.sectionNames).contains)
    let name = path.split(separator: "/").last
    if name == "agent.conf" || (name != "peekpop.conf" && known.map(AgentConfiguration.sectionNames.contains) == true) {
      _ = try AgentConfiguration(bytes, file: path)
    } else {
      _ = try Configuration([file])
    }
    return []
  } catch {
    return error.all
  }
}
