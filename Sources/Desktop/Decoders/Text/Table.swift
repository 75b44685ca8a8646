import PeekPopGLib
import PeekPopModel
import PeekPopText

/// The corner of a table that fits on a card.
struct Table {
  static let mostRows = 10
  private static let widestCell = 24
  private static let widestRow = 64

  let rows: [[String]]

  /// Nil if it has no cell with text.
  var paragraph: Card.Paragraph? {
    let rows = rows.lazy.filter { $0.contains { !$0.trimmed.isEmpty } }.prefix(Self.mostRows).map { row in
      row.prefix(12).map { $0.printable.trimmed.shortened(toColumns: Self.widestCell) }
    }
    guard let count = rows.map({ ($0.lastIndex { !$0.isEmpty } ?? 0) + 1 }).max() else { return nil }
    var used = 0
    let columns = (0..<count).prefix { column in
      used += 2 + (rows.map { $0.dropFirst(column).first?.count ?? 0 }.max() ?? 0)
      return used <= Self.widestRow
    }
    let lines = rows.map { row in
      (columns.map { $0 < row.count ? row[$0] : "" } + (columns.count < count ? ["…"] : [])).joined(separator: "\t")
    }
    return Card.Paragraph(.table, lines.joined(separator: "\n"))
  }
}

extension Table {
  /// From CSV. Its delimiter is the one that gives the first rows the most cells in common.
  init(delimited text: String) {
    // Excel reads, and some programs write, a first line that names it.
    let stated = Pattern(#"^sep=(.)\r?\n"#).first(in: text)
    let body = text.dropFirst(stated?[0].count ?? 0)
    let readings = (stated?[1] ?? "\t;,|").map { Self.rows(in: body, delimiter: $0) }
    func score(_ rows: [[String]]) -> Int { rows.count { $0.count > 1 && $0.count == rows[0].count } }
    self.init(rows: readings.max { score($0) < score($1) } ?? [])
  }

  private static func rows(in text: Substring, delimiter: Character) -> [[String]] {
    var (rows, row, cell) = ([[String]](), [String](), "")
    var (isQuoted, hasJustClosed) = (false, false)
    for character in text where rows.count < mostRows {
      let wasClosed = hasJustClosed
      hasJustClosed = isQuoted && character == "\""
      if character == "\"" && (isQuoted || wasClosed || cell.allSatisfy(\.isWhitespace)) {
        isQuoted.toggle()
        if wasClosed { cell.append(character) }
      } else if !isQuoted && (character == delimiter || character.isNewline) {
        (row, cell) = (row + [cell], "")
        if character.isNewline { (rows, row) = (row == [""] ? rows : rows + [row], []) }
      } else {
        cell.append(character)
      }
    }
    return row.isEmpty && cell.isEmpty ? rows : rows + [row + [cell]]
  }
}
