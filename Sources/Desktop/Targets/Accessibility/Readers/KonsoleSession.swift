import CGIO
import PeekPopGLib

/// The rows that Konsole shows, asked for on the session bus. Newer versions tell no more of their history through
/// accessibility than its first screen.
struct KonsoleSession {
  /// One for each cell. The second cell of a wide character is empty, and a row that does not wrap ends in a line break.
  private let cells: [String]

  /// Nil unless exactly one of the process's windows shows a session with this title.
  init?(titled title: String, of process: Int32, columns: Int, on bus: BusClient) {
    guard let owner = bus.owner(of: "org.kde.konsole-\(process)") ?? bus.owner(of: "org.kde.konsole"),
      bus.process(behind: owner) == process
    else { return nil }
    func ask(_ kind: String, _ number: some BinaryInteger, _ method: String, _ arguments: [Variant] = []) -> Variant? {
      bus.call(.init(owner: owner, path: "/\(kind)s/\(number)"), "org.kde.konsole." + kind, method, arguments)?[0]
    }
    let listing = bus.call(.init(owner: owner, path: "/Windows"), "org.freedesktop.DBus.Introspectable", "Introspect")
    let windows = (listing?[0]?.string ?? "").split(separator: "\"").compactMap { Int32($0) }.prefix(64)
    let sessions = windows.compactMap { ask("Window", $0, "currentSession")?.int32 }.filter { session in
      ask("Session", session, "title", [.int32(1)])?.string.map(title.hasPrefix) == true
    }
    guard sessions.count == 1, let rows = ask("Session", sessions[0], "getAllDisplayedTextList", [.bool(false)]) else {
      return nil
    }
    self.init(rows: (0..<1024).compactMap { Accessible.text(rows[$0]) }, columns: columns)
  }

  init(rows: [String], columns: Int) {
    cells = rows.flatMap { row in
      var cells = row.flatMap {
        $0.unicodeScalars.contains { g_unichar_iswide($0.value) != 0 } ? [String($0), ""] : [String($0)]
      }
      if cells.count < columns { cells.append("\n") }
      return (cells + repeatElement("", count: max(columns - cells.count, 0))).prefix(columns)
    }
  }

  func text(ofCells stretch: Range<Int>) -> String { cells[stretch.clamped(to: cells.indices)].joined() }
}
