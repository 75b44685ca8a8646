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
    let check = arguments.operands.isEmpty ? .installed : ConfigurationCheck(of: arguments.operands)
    for warning in Faults(check.warnings).all { message("\(warning.place): warning: \(warning.cause)") }
    guard check.faults.isEmpty else { throw Faults(check.faults) }
    if check.paths.isEmpty { message("There is no configuration file, and none is needed.") }
    for path in check.paths { try output("\(path.printable): ok") }
  }
}

/// What is wrong in some configuration files.
struct ConfigurationCheck {
  private(set) var paths: [String] = []
  private(set) var faults: [Fault] = []
  /// What loads, but is unlikely to do what its author meant.
  private(set) var warnings: [Fault] = []

  /// Of the files that the daemon and the user's agent would read.
  static var installed: ConfigurationCheck {
    var check = ConfigurationCheck(of: [AgentConfiguration.path()].compactMap { $0 })
    do {
      check.paths = try ConfigurationSource.system.paths() + check.paths
      check.warnings = try ConfigurationSource.system.load().warnings + check.warnings
    } catch {
      check.faults = error.all + check.faults
    }
    return check
  }

  init(of paths: [String]) {
    self.paths = paths
    for path in paths {
      do { warnings += try Self.warnings(in: path) } catch { faults += error.all }
    }
  }

  /// A file is the agent's by its name, or by its first section that either program knows.
  private static func warnings(in path: String) throws(Faults) -> [Fault] {
    let bytes = try ConfigurationFile.bytes(of: path)
    let file = INIFile(bytes, file: path)
    let known = file.sections.prefix(Faults.limit).lazy.map(\.name).first(
      where: (Configuration.sectionNames + AgentConfiguration.sectionNames).contains)
    let name = path.split(separator: "/").last
    if name == "agent.conf" || (name != "peekpop.conf" && known.map(AgentConfiguration.sectionNames.contains) == true) {
      return try AgentConfiguration(bytes, file: path).warnings
    }
    return try Configuration([file]).warnings
  }
}
