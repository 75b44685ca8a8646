import CATSPI

/// The editor of Kate and KWrite. It takes a point on the screen for one of its own, and its letters have no height.
struct KateReader: TextReader {
  let name = "the Kate reader"
  let takesCancelForDrag = true
  let countsUTF16 = true

  /// It is found inside a Qt app.
  func knows(_ app: AppIdentity) -> Bool { false }

  func address(at offset: Int32, in node: Accessible) -> String? { nil }

  func offset(in node: Accessible, role: Role, at probe: Probe) -> Int32? {
    offset(near: probe.point, in: node).flatMap { confirmed($0, in: node, at: probe) }
  }

  func box(ofCharacter offset: Int32, in node: Accessible) -> Box? {
    guard var box = node.extents(ofCharacter: offset), box.height == 0, box.width > 0 else { return nil }
    let above = self.offset(near: box.corner &- [0, 1], in: node).flatMap { node.extents(ofCharacter: $0) }
    // The first line has none above it. A letter is about half as wide as its line is high.
    box.height = above.flatMap { (1...4 * box.width).contains(box.y - $0.y) ? box.y - $0.y : nil } ?? 2 * box.width
    return box
  }

  private func offset(near point: Pixel, in node: Accessible) -> Int32? {
    node.extents.flatMap { node.offset(at: point &- $0.corner, in: ATSPI_COORD_TYPE_SCREEN) }
  }
}
