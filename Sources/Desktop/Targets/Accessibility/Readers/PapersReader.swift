import PeekPopModel

/// Papers, which tells its text from version 49 on. It adds a page's corner to positions although GTK does so too, and
/// gives no usable offset for a point.
struct PapersReader: TextReader {
  let name = "the Papers reader"
  /// The lines of the page under the pointer, and what brings its letters to their true places.
  private var lines: [Range<Int32>] = []
  private var correction = Pixel.zero

  func knows(_ app: AppIdentity) -> Bool { app.id == "org.gnome.Papers" }

  func read(_ probe: Probe) throws(Miss) -> Reading {
    let lineage = GTK4Reader().lineage(at: probe)
    guard let page = lineage.first, page.role == .paragraph, let area = page.extents else {
      return try GTK4Reader().read(lineage, at: probe)
    }
    var reader = self
    reader.lines = page.lines
    let ends = reader.lines.flatMap { [$0.lowerBound, $0.upperBound - 1] }.compactMap { page.extents(ofCharacter: $0) }
    // A later version may be right, so the text's own place has to tell which it is.
    let fitting = Set([.zero, .zero &- area.corner]).filter { shift in
      ends.allSatisfy { area.contains($0.moved(by: shift).corner) }
    }
    guard let correction = fitting.only else {
      throw Miss("the places of the page's letters cannot be trusted", recourse: .pixels)
    }
    reader.correction = correction
    return try reader.read(lineage, at: probe)
  }

  func offset(in node: Accessible, role: Role, at probe: Probe) -> Int32? {
    offset(onOneOf: lines, in: node, at: probe)
  }

  func box(ofCharacter offset: Int32, in node: Accessible) -> Box? {
    node.extents(ofCharacter: offset)?.moved(by: correction)
  }
}
