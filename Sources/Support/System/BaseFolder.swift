/// The XDG base folders. As the specification asks, a relative path in their variables is ignored.
package enum BaseFolder {
  case configuration, data, state, cache

  package struct Missing: Error, CustomStringConvertible {
    package let description: String
  }

  /// The user's own folder of this kind.
  package func home(variable: (String) -> String? = environment) throws(Missing) -> String {
    let (name, usual) =
      switch self {
      case .configuration: ("XDG_CONFIG_HOME", ".config")
      case .data: ("XDG_DATA_HOME", ".local/share")
      case .state: ("XDG_STATE_HOME", ".local/state")
      case .cache: ("XDG_CACHE_HOME", ".cache")
      }
    if let folder = variable(name), folder.hasPrefix("/") { return folder }
    guard let home = variable("HOME") else { throw Missing(description: "neither \(name) nor HOME is set") }
    return "\(home)/\(usual)"
  }

  /// `path` under the user's folder, and then under each of the system's.
  package func searchPaths(for path: String, variable: (String) -> String? = environment) -> [String] {
    let shared =
      switch self {
      case .configuration: variable("XDG_CONFIG_DIRS") ?? "/etc/xdg"
      case .data: variable("XDG_DATA_DIRS") ?? "/usr/local/share:/usr/share"
      case .state, .cache: ""
      }
    let folders =
      [try? home(variable: variable)] + shared.split(separator: ":").map { $0.hasPrefix("/") ? "\($0)" : nil }
    return folders.compactMap { $0.map { "\($0)/\(path)" } }
  }
}
