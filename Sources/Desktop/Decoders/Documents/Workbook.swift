import CGIO
import PeekPopFormats
import PeekPopGLib
import PeekPopText

/// The cells of an Excel file, which keeps its texts apart and its dates as numbers.
struct Workbook {
  private let file: OfficeDecoder
  private let texts: [MarkupNode]
  /// By the number of a cell's style, for those that show a date or a time.
  private let timeFormats: [String?]
  private let firstDay: Double

  init(_ file: OfficeDecoder) throws(Refusal) {
    self.file = file
    let parts = try file.parts(["xl/sharedStrings.xml", "xl/styles.xml", "xl/workbook.xml"])
    texts = parts.flatMap { $0.all("si") }
    let own = parts.flatMap { $0.all("numFmt") }
    timeFormats = parts.flatMap { $0.all("cellXfs") }.flatMap { $0.all("xf") }.map { style in
      let builtIn = [14...17: "d", 18...21: "h", 22...22: "dh", 27...36: "d", 45...47: "h", 50...58: "d"]
      let code =
        own.first { $0["numFmtId"] == style["numFmtId"] }?["formatCode"]
        ?? builtIn.first { $0.key.contains(Int(style["numFmtId"] ?? "") ?? 0) }?.value ?? ""
      let letters = Pattern(#""[^"]*"|\[[^\]]*\]|\\."#).replace(in: code).lowercased()
      let pieces = [letters.contains(where: "dy".contains) ? "%F" : nil, letters.contains("h") ? "%R" : nil].compactMap
      { $0 }
      return pieces.isEmpty ? nil : pieces.joined(separator: " ")
    }
    let countsFrom1904 = parts.flatMap { $0.all("workbookPr") }.contains { ["1", "true"].contains($0["date1904"]) }
    firstDay = countsFrom1904 ? 24107 : 25569
  }

  func sheets(atMost count: Int) throws(Refusal) -> [Table] {
    try file.parts((1...count).map { "xl/worksheets/sheet\($0).xml" }).map { sheet in
      Table(
        rows: sheet.all("row").prefix(200).map { row in
          // Empty cells are left out, and each tells its column by a letter.
          row.all("c").prefix(26).reduce(into: [String]()) { cells, cell in
            let letters = cell["r"]?.prefix(while: \.isLetter).utf8.map { Int($0) - 65 } ?? [cells.count]
            if letters.count == 1, letters[0] < 26, letters[0] >= cells.count {
              cells += Array(repeating: "", count: letters[0] - cells.count) + [text(of: cell)]
            }
          }
        })
    }
  }

  private func text(of cell: MarkupNode) -> String {
    let value = cell.all("v", "is").first?.words ?? ""
    if cell["t"] == "s" { return Int(value).flatMap { texts.indices.contains($0) ? texts[$0].words : nil } ?? "…" }
    if cell["t"] == "b" { return value == "1" ? "TRUE" : "FALSE" }
    guard cell["t"] ?? "n" == "n", let number = Double(value), abs(number) < 1e15 else { return value }
    guard let style = Int(cell["s"] ?? ""), timeFormats.indices.contains(style), let format = timeFormats[style],
      abs(number) < 1e7, let date = g_date_time_new_from_unix_utc(gint64(((number - firstDay) * 86400).rounded()))
    else { return Pattern(#"\.?0+$"#).replace(in: number.fixed(10)) }
    return String(taking: g_date_time_format(date, format)) ?? value
  }
}
