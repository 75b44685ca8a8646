import PeekPopModel

/// Qt Widgets. Qt Quick and labels do not tell where their letters are, which leaves them to the pixels.
struct QtReader: TextReader {
  let name = "the Qt reader"
  let takesCancelForDrag = true
  /// The innermost object is the viewport of the one that has the text.
  let textDepth = 2
  let countsUTF16 = true

  func knows(_ app: AppIdentity) -> Bool { app.toolkit.lowercased() == "qt" }

  /// Qt Quick says of no text that it has several lines. No password field is this tall.
  func hasLines(_ node: Accessible) -> Bool { node.extents.map { $0.height > 120 } == true }

  func address(at offset: Int32, in node: Accessible) -> String? { nil }

  /// Konsole's terminal and Kate's editor are parts of other apps too.
  func read(_ probe: Probe) throws(Miss) -> Reading {
    let lineage = lineage(at: probe)
    if let terminal = lineage.first, terminal.role == .terminal, let konsole = KonsoleReader(terminal) {
      return try konsole.read(terminalIn: lineage, at: probe)
    }
    if let editor = lineage.first, let kate = KateReader(editor, at: probe.point) {
      return try kate.read(lineage, at: probe)
    }
    return try read(lineage, at: probe)
  }
}
