import PeekPopSystem
import PeekPopText

extension AgentConfiguration {
  private static let name = "peekpop/agent.conf"

  /// The file that the agent would read, or nil if there is none.
  package static func path() -> String? { searchPaths().first(where: Files.isPresent) }

  /// The user's own file, whether it exists or not.
  package static func userPath() throws(BaseFolder.Missing) -> String {
    try BaseFolder.configuration.home() + "/" + name
  }

  /// Where the file may be. The first that exists is the only one read.
  package static func searchPaths(variable: (String) -> String? = environment) -> [String] {
    BaseFolder.configuration.searchPaths(for: name, variable: variable)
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
}
