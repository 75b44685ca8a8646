import PeekPopSystem
import PeekPopText

extension AgentConfiguration {
  /// The file that the agent would read, or nil if there is none.
  package static func path() -> String? { searchPaths().first(where: Files.isPresent) }

  /// The user's own file, whether it exists or not. Nil without a home.
  package static func userPath(variable: (String) -> String? = environment) -> String? {
    configurationHome(variable: variable).map(file(in:))
  }

  /// Where the file may be. The first that exists is the only one read.
  package static func searchPaths(variable: (String) -> String? = environment) -> [String] {
    let shared = (variable("XDG_CONFIG_DIRS") ?? "/etc/xdg").split(separator: ":").filter { $0.hasPrefix("/") }
    return [userPath(variable: variable)].compactMap { $0 } + shared.map { file(in: String($0)) }
  }

  package static func load(_ path: String) throws(Faults) -> AgentConfiguration {
    try AgentConfiguration(ConfigurationFile.bytes(of: path), file: path)
  }

  /// What loads, but is hardly what was meant.
  package var warnings: [Fault] {
    bindings.compactMap { binding in
      guard let name = RunLine(binding.command).quotedProgram, !name.contains("$"), !Files.exists(name) else {
        return nil
      }
      let cause = "run: the quotes make \(name.quoted) the name of one program, and there is none; leave them out"
      return Fault(cause, at: binding.place)
    }
  }

  private static func file(in folder: String) -> String { folder + "/peekpop/agent.conf" }
}
