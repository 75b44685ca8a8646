import PeekPopBindings
import PeekPopConfiguration
import PeekPopPreferences
import PeekPopSystem
import PeekPopText

/// What is wrong in some configuration files.
package struct ConfigurationCheck {
  package private(set) var paths: [String] = []
  package private(set) var faults: [Fault] = []
  /// What loads, but is unlikely to do what its author meant.
  package private(set) var warnings: [Fault] = []

  /// Of the files that the daemon and the user's agent would read.
  package static var installed: ConfigurationCheck {
    var check = ConfigurationCheck(
      of: [OwnSettingsFile.path, AgentConfiguration.path()].compactMap { $0 }.filter(Files.isPresent))
    do {
      check.paths = try ConfigurationSource.system.paths() + check.paths
      check.warnings = try ConfigurationSource.system.load().warnings + check.warnings
    } catch {
      check.faults = error.all + check.faults
    }
    return check
  }

  package init(of paths: [String]) {
    self.paths = paths
    for path in paths {
      do { warnings += try Self.warnings(in: path) } catch { faults += error.all }
    }
  }

  /// A file is the agent's by its name, or by its first section that either program knows.
  private static func warnings(in path: String) throws(Faults) -> [Fault] {
    let bytes = try ConfigurationFile.bytes(of: path)
    let file = INIFile(bytes, file: path)
    if let own = OwnSettingsFile.path.flatMap(Files.resolved), own == Files.resolved(path) {
      return try OwnSettings(file).warnings
    }
    let known = file.sections.prefix(Faults.limit).lazy.map(\.name).first(
      where: (Configuration.sectionNames + AgentConfiguration.sectionNames).contains)
    let name = path.split(separator: "/").last
    if name == "agent.conf" || (name != "peekpop.conf" && known.map(AgentConfiguration.sectionNames.contains) == true) {
      return try AgentConfiguration(bytes, file: path).warnings
    }
    return try Configuration([file]).warnings
  }
}
