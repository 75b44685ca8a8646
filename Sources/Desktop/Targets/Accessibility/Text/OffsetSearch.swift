/// Finds the character at a point from extents alone, for apps whose own answer is wrong or unsafe to ask for.
///
/// It halves the stretch, and does not assume a direction of writing or a single column.
///
/// - Parameter extents: The box around a stretch.
func searchOffset(at point: Pixel, in stretch: Range<Int32>, extents: (Range<Int32>) -> Box?) -> Int32? {
  func search(_ stretch: Range<Int32>) -> [(offset: Int32, box: Box)] {
    guard !stretch.isEmpty, let box = extents(stretch), box.contains(point) else { return [] }
    guard stretch.count > 1 else { return [(stretch.lowerBound, box)] }
    let middle = stretch.lowerBound + Int32(stretch.count / 2)
    return search(stretch.lowerBound..<middle) + search(middle..<stretch.upperBound)
  }
  // The space at which a line wraps has a box around both lines.
  return search(stretch).min { $0.box.width < $1.box.width }?.offset
}

extension Accessible {
  /// The stretches of a PDF's page, whose text has a break after each line.
  var lines: [Range<Int32>] {
    let scalars = Array((text(from: 0, to: characterCount ?? 0) ?? "").unicodeScalars)
    return scalars.split(separator: "\n").map { Int32($0.startIndex)..<Int32($0.endIndex) }
  }
}

extension TextReader {
  func offset(onOneOf lines: [Range<Int32>], in node: Accessible, at probe: Probe) -> Int32? {
    lines.lazy.compactMap { line in
      searchOffset(at: probe.textPoint, in: line) { stretch in
        Box(line: [stretch.lowerBound, stretch.upperBound - 1].compactMap { box(ofCharacter: $0, in: node) })
      }
    }.first
  }
}
