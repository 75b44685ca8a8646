import Glibc
import PeekPopSystem
import PeekPopText

extension AgentConfiguration {
  /// The file that the agent would read, or nil if there is none.
  package static func path() -> String? { searchPaths().first(where: isPresent) }

  /// The user's own file, whether it exists or not. Nil without a home.
  package static func userPath(variable: (String) -> String? = environment) -> String? {
    let folder = variable("XDG_CONFIG_HOME").flatMap { $0.hasPrefix("/") ? $0 : nil }
    return (folder ?? variable("HOME").map { $0 + "/.config" }).map(file(in:))
  }

  /// Where the file may be. The first that exists is the only one read.
  package static func searchPaths(variable: (String) -> String? = environment) -> [String] {
    let shared = (variable("XDG_CONFIG_DIRS") ?? "/etc/xdg").split(separator: ":").filter { $0.hasPrefix("/") }
    return [userPath(variable: variable)].compactMap { $0 } + shared.map { file(in: String($0)) }
  }

  package static func load(_ path: String) throws(Faults) -> AgentConfiguration {
    try AgentConfiguration(bytes(of: path), file: path)
  }

  package static func bytes(of path: String) throws(Faults) -> [UInt8] {
    do { return try Files.read(path, limit: INIFile.maximumBytes) } catch {
      let tooLarge = "the file is larger than the limit of \(INIFile.maximumBytes >> 20) MiB"
      let cause = error.code == EFBIG ? tooLarge : "cannot read the file: \(error.reason)"
      throw Faults([Fault(cause, at: Place(file: path))])
    }
  }

  /// A broken symlink is present too, so that it is reported and not passed over.
  package static func isPresent(_ path: String) -> Bool {
    var status = stat()
    return lstat(path, &status) == 0
  }

  private static func file(in folder: String) -> String { folder + "/peekpop/agent.conf" }
}
