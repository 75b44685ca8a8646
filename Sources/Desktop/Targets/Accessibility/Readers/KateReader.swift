import CATSPI

/// The editor of Kate and KWrite. It takes a point on the screen for one of its own, counts the border with the line
/// numbers twice, and gives its letters no height.
struct KateReader: TextReader {
  let name = "the Kate reader"
  let takesCancelForDrag = true
  let countsUTF16 = true

  /// The corner of the text.
  private let corner: Pixel
  private let excess: Pixel

  /// Nil for any other widget, and for a view that is scrolled sideways.
  init?(_ editor: Accessible, at point: Pixel) {
    guard editor.role == .text, editor.states.contains(.multiLine), let area = editor.extents,
      let outer = editor.parent?.extents,
      let start = editor.offset(at: [0, point.y &- area.corner.y], in: ATSPI_COORD_TYPE_SCREEN),
      let first = editor.extents(ofCharacter: start), first.height == 0, first.width > 0,
      first.x == area.x || abs(first.x - area.x - (area.x - outer.x)) <= 2
    else { return nil }
    corner = area.corner
    excess = [first.corner.x &- corner.x, 0]
  }

  /// It is found inside a Qt app.
  func knows(_ app: AppIdentity) -> Bool { false }

  func address(at offset: Int32, in node: Accessible) -> String? { nil }

  func offset(in node: Accessible, role: Role, at probe: Probe) -> Int32? {
    offset(near: probe.point, in: node).flatMap { confirmed($0, in: node, at: probe) }
  }

  func box(ofCharacter offset: Int32, in node: Accessible) -> Box? {
    guard var box = node.extents(ofCharacter: offset)?.moved(by: .zero &- excess), box.width > 0 else { return nil }
    // The first line has none above it. A letter is about half as wide as its line is high.
    let above = box.y > corner.y ? self.offset(near: box.corner &- [0, 1], in: node) : nil
    box.height = above.flatMap { node.extents(ofCharacter: $0) }.map { box.y - $0.y } ?? 0
    if !(1...4 * box.width).contains(box.height) { box.height = 2 * box.width }
    return box
  }

  private func offset(near point: Pixel, in node: Accessible) -> Int32? {
    node.offset(at: point &- corner &+ excess, in: ATSPI_COORD_TYPE_SCREEN)
  }
}
