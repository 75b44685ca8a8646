/// Names that KWin, the script and the agent share.
enum KWin {
  static let busName = "org.kde.KWin"
  /// Both the agent's name on the bus and that of its desktop entry.
  static let agentID = "io.peekpop.Agent"
  /// The id of the script, which is also the name of its shortcut.
  static let scriptID = "peekpop"
  static let shortcutService = "org.kde.kglobalaccel"
  /// How long an answer may take, in microseconds.
  static let timeout: Int64 = 2_000_000
}

struct PlasmaError: Error, Equatable, CustomStringConvertible {
  let description: String

  init(_ description: String) { self.description = description }
}
