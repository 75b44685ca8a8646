/// A small picture in shades of grey.
struct Patch {
  struct Box: Equatable {
    var left: Int
    var top: Int
    var right: Int
    var bottom: Int

    var width: Int { right - left }
    var height: Int { bottom - top }

    func grown(by margin: Int) -> Box {
      Box(left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin)
    }

    func contains(_ point: SIMD2<Int>) -> Bool { (left..<right).contains(point.x) && (top..<bottom).contains(point.y) }
  }

  /// Darker than this is ink.
  static let inkShade: UInt8 = 170
  /// A step in shade that a person sees as an edge.
  private static let edgeContrast = 9

  let width: Int
  let height: Int
  let shades: [UInt8]

  var bounds: Box { Box(left: 0, top: 0, right: width, bottom: height) }

  /// White beyond its edges.
  subscript(x: Int, y: Int) -> UInt8 { bounds.contains([x, y]) ? shades[y * width + x] : 255 }

  func columns(of box: Box) -> Range<Int> { (box.left..<box.right).clamped(to: 0..<width) }
  func rows(of box: Box) -> Range<Int> { (box.top..<box.bottom).clamped(to: 0..<height) }

  /// The text in `box` as black on white, whatever its colours. The shade that is most common there is the background.
  /// Nil if there is none, as on a photograph.
  func blackOnWhite(in box: Box) -> Patch? {
    let counts = histogram(of: box)
    let background = Self.commonest(in: counts)
    let mean = counts.enumerated().reduce(0) { $0 + $1.offset * $1.element } / max(counts.reduce(0, +), 1)
    let present = counts.indices.filter { counts[$0] > 0 }
    let plain = counts.indices.filter { abs($0 - background) < Self.edgeContrast }.reduce(0) { $0 + counts[$1] }
    guard plain * 3 > counts.reduce(0, +),
      let ink = mean >= background && present.last != background ? present.last : present.first,
      abs(ink - background) >= 4 * Self.edgeContrast
    else { return nil }
    return mapped { ($0 - ink) * 255 / (background - ink) }
  }

  /// Only what is nearly white, as black on white. Subtitles are, whatever is behind them.
  var brightParts: Patch { mapped { (255 - $0) * 4 } }

  /// Of a black-on-white patch. A window's border may touch the first letter of each line.
  var withoutUprightRules: Patch {
    var shades = shades
    for x in 0..<width where (0..<height).count(where: { self[x, $0] < Self.inkShade }) * 10 >= height * 9 {
      for y in 0..<height { shades[y * width + x] = 255 }
    }
    return Patch(width: width, height: height, shades: shades)
  }

  /// Whether a line closes the text in from above and below, as on a button, a tab or a field.
  func isFramed(_ word: Box) -> Bool {
    let background = Self.commonest(in: histogram(of: word.grown(by: 2)))
    func isEdge(_ row: Int) -> Bool {
      (0..<height).contains(row)
        && columns(of: word).allSatisfy { abs(Int(self[$0, row]) - background) >= Self.edgeContrast }
    }
    let reach = 1...max(word.height * 3 / 2, 1)
    return reach.contains { isEdge(word.top - $0) } && reach.contains { isEdge(word.bottom - 1 + $0) }
  }

  /// Only what is in the box, with a white margin.
  func isolating(_ box: Box, margin: Int) -> Patch {
    let all = box.grown(by: margin)
    var shades = [UInt8](repeating: 255, count: all.width * all.height)
    for y in rows(of: box) {
      for x in columns(of: box) { shades[(y - all.top) * all.width + x - all.left] = self[x, y] }
    }
    return Patch(width: all.width, height: all.height, shades: shades)
  }

  private func mapped(_ shade: (Int) -> Int) -> Patch {
    let table = (0...255).map { UInt8(clamping: shade($0)) }
    return Patch(width: width, height: height, shades: shades.map { table[Int($0)] })
  }

  private func histogram(of box: Box) -> [Int] {
    var counts = [Int](repeating: 0, count: 256)
    for y in rows(of: box) {
      for x in columns(of: box) { counts[Int(self[x, y])] += 1 }
    }
    return counts
  }

  private static func commonest(in counts: [Int]) -> Int { counts.indices.max { counts[$0] < counts[$1] } ?? 0 }
}
