import PeekPopCommandLine
import PeekPopDoctor
import PeekPopText

extension Command {
  static let checkConfig = Command(
    "check-config", summary: "Check the daemon's or the agent's configuration", operands: ["[FILE]..."],
    details: "Without a file, it checks those that the daemon and your agent would read, and your own peekpop.conf."
  ) { arguments in
    let check = arguments.operands.isEmpty ? .installed : ConfigurationCheck(of: arguments.operands)
    for warning in Faults(check.warnings).all { message("\(warning.place): warning: \(warning.cause)") }
    guard check.faults.isEmpty else { throw Faults(check.faults) }
    if check.paths.isEmpty { message("There is no configuration file, and none is needed.") }
    for path in check.paths { try output("\(path.printable): ok") }
  }
}
