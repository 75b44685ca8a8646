import Glibc
import PeekPopSystem
import PeekPopText

/// Where the configuration is read from.
package enum ConfigurationSource: Equatable, Sendable {
  case builtIn
  /// Only this file, which must exist.
  case file(String)
  /// The main file and its drop-ins, none of which need exist.
  case folder(String)

  package static let system = ConfigurationSource.folder("/etc/peekpop")

  package var dropInFolder: String? { if case .folder(let folder) = self { folder + "/peekpop.conf.d" } else { nil } }

  package func load() throws(Faults) -> Configuration {
    try Configuration(paths().map { path throws(Faults) in try INIFile(path: path) })
  }

  /// The files that `load` reads, in order.
  package func paths() throws(Faults) -> [String] {
    switch self {
    case .builtIn: return []
    case .file(let path): return [path]
    case .folder(let folder):
      let main = folder + "/peekpop.conf"
      // A file that cannot be reached is an error to report, unlike one that is not there.
      let hasMain = Files.exists(main) || errno != ENOENT
      return try (hasMain ? [main] : []) + dropIns()
    }
  }

  private func dropIns() throws(Faults) -> [String] {
    guard let folder = dropInFolder else { return [] }
    do {
      return try Files.names(in: folder).filter { $0.hasSuffix(".conf") }.map { "\(folder)/\($0)" }
    } catch {
      if error.code == ENOENT { return [] }
      throw Faults([Fault("cannot list the folder: \(error.reason)", at: Place(file: folder))])
    }
  }
}
