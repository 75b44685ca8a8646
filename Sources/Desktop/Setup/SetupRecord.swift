import Glibc
import PeekPopSystem
import PeekPopText

/// What `setup` has changed, so that undoing it leaves alone what the user had switched on before.
///
/// The file has one word a line. Words of a later release are kept.
struct SetupRecord {
  enum Change: String {
    case enabledUnit = "enabled-agent-unit"
    case addedAutostart = "added-agent-autostart"
    case startedAgent = "started-agent"
    case enabledExtension = "enabled-gnome-extension"
    case enabledScript = "enabled-kwin-script"
    case addedForceClick = "added-force-click"
    case enabledAccessibility = "enabled-accessibility"
  }

  let path: String
  private var words: [String]

  init() throws {
    path = try userFolder("XDG_STATE_HOME", ".local/state") + "/peekpop/setup"
    let bytes = Files.exists(path) ? try ConfigurationFile.bytes(of: path) : []
    words = String(decoding: bytes, as: UTF8.self).split(whereSeparator: \.isWhitespace).map(String.init)
  }

  /// In the order in which they were made.
  var changes: [Change] { words.compactMap(Change.init) }

  mutating func add(_ change: Change) throws(SystemError) {
    if !changes.contains(change) { try save(words + [change.rawValue]) }
  }

  mutating func remove(_ change: Change) throws(SystemError) { try save(words.filter { $0 != change.rawValue }) }

  private mutating func save(_ new: [String]) throws(SystemError) {
    words = new
    if new.isEmpty {
      try systemCall("remove \(path)") { unlink(path) }
      return
    }
    try Files.makeFolder(Files.folder(of: path), mode: 0o700)
    try Files.replace(path, with: new.map { $0 + "\n" }.joined())
  }
}

struct SetupError: Error, CustomStringConvertible {
  let description: String
}

/// One of the XDG base folders.
func userFolder(_ variable: String, _ underHome: String) throws(SetupError) -> String {
  if let folder = environment(variable), folder.hasPrefix("/") { return folder }
  guard let home = environment("HOME") else { throw SetupError(description: "neither \(variable) nor HOME is set") }
  return "\(home)/\(underHome)"
}
