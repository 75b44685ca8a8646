import CATSPI
import PeekPopModel

/// Konsole's terminal. It has no answer for a point, but its offsets are the cells of a grid.
struct KonsoleReader: TextReader {
  /// Left of the first column, and above the first row.
  private static let usualMargin = (left: 4, top: 1)

  let name = "the Konsole reader"
  let takesCancelForDrag = true

  private let firstCell: Box
  private let columns: Int
  private let rows: Int
  /// Text is asked for from the start of the history, and all else from the first row that is shown.
  private let cellsAbove: Int
  private var session: KonsoleSession?

  init?(_ terminal: Accessible) {
    let children = terminal.children(atMost: 16)
    guard let area = terminal.extents, let count = terminal.characterCount, count > 0,
      let last = terminal.extents(ofCharacter: count - 1, in: ATSPI_COORD_TYPE_SCREEN), last.width > 0, last.height > 0,
      (0..<4096 * last.width).contains(last.x), let bar = children.first(where: { $0.role == .scrollBar }),
      let scrolled = bar.property("Value", "CurrentValue")?.double.flatMap(Int32.init(exactly:))
    else { return nil }
    columns = last.x / last.width + 1
    rows = Int(count) / columns
    cellsAbove = Int(scrolled) * columns
    guard (0..<Int(Int32.max / 2)).contains(cellsAbove) else { return nil }

    let track = bar.states.contains(.showing) ? bar.extents : nil
    let header = children.compactMap(\.extents).first { $0.y == area.y && $0.width == area.width }?.height ?? 0
    // What the columns leave is the margins, and less than one more cell.
    let spare = area.width - (track?.width ?? 0) - columns * last.width
    let left = max(Self.usualMargin.left, (spare - last.width + 2) / 2)
    firstCell = Box(
      x: area.x + left + (track?.x == area.x ? track?.width ?? 0 : 0),
      y: area.y + header + left - Self.usualMargin.left + Self.usualMargin.top, width: last.width, height: last.height)
  }

  /// It is found inside a Qt app.
  func knows(_ app: AppIdentity) -> Bool { false }

  func read(terminalIn lineage: [Accessible], at probe: Probe) throws(Miss) -> Reading {
    let terminal = lineage[0]
    let end = Int32(clamping: rows * columns)
    guard cellsAbove > 0, terminal.text(from: end, to: end &+ Int32(min(cellsAbove, 2 * columns)) - 1)?.count ?? 0 < 2
    else {
      return try read(lineage, at: probe)
    }
    // Of a split window, only the half with the focus can be asked for.
    guard probe.isClicked || terminal.states.contains(.focused) else {
      throw Miss("this terminal tells its text only while it has the focus", recourse: .click)
    }
    var reader = self
    if let bus = probe.apps.session(for: terminal.task),
      let process = terminal.client.process(behind: terminal.object.owner)
    {
      reader.session = KonsoleSession(titled: probe.frame.name ?? "", of: process, columns: columns, on: bus)
    }
    guard reader.session != nil else { throw Miss("the terminal does not tell what it shows", recourse: .pixels) }
    return try reader.read(lineage, at: probe)
  }

  func address(at offset: Int32, in node: Accessible) -> String? { nil }

  func offset(in node: Accessible, role: Role, at probe: Probe) -> Int32? {
    var grid = firstCell
    (grid.width, grid.height) = (columns * firstCell.width, rows * firstCell.height)
    guard grid.contains(probe.point) else { return nil }
    let column = (Int(probe.point.x) - grid.x) / firstCell.width
    let offset = Int32((Int(probe.point.y) - grid.y) / firstCell.height * columns + column)
    guard text(in: node, from: offset, to: offset + 1) == "" else { return offset }
    // The second cell of a wide character is empty, and so is all beyond the end of a row.
    return column > 0 && text(in: node, from: offset - 1, to: offset)?.first?.isASCII == false ? offset - 1 : nil
  }

  func box(ofCharacter offset: Int32, in node: Accessible) -> Box? {
    var box = firstCell
    box.x += Int(offset) % columns * box.width
    box.y += Int(offset) / columns * box.height
    return box
  }

  /// Its stretches include their end.
  func text(in node: Accessible, from start: Int32, to end: Int32) -> String? {
    guard start < end else { return "" }
    if let session { return session.text(ofCells: Int(start)..<Int(end)) }
    let ends = [start, end - 1].map { Int32(clamping: Int($0) + cellsAbove) }
    return Accessible.text(node.call("Text", "GetText", ends.map { .int32($0) })?[0])
  }

  /// The blank end of a row is not in the text, so offsets hold only within one row.
  func selection(in node: Accessible) -> Range<Int32>? {
    guard let cells = node.selectedText, cells.upperBound < .max,
      Int(cells.lowerBound) / columns == Int(cells.upperBound) / columns
    else { return nil }
    return cells.lowerBound..<cells.upperBound + 1
  }
}
