/// A small picture in shades of grey.
struct Patch {
  struct Box: Equatable {
    var left: Int
    var top: Int
    var right: Int
    var bottom: Int

    var height: Int { bottom - top }

    func grown(by margin: Int) -> Box {
      Box(left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin)
    }

    func contains(_ point: SIMD2<Int>) -> Bool { (left..<right).contains(point.x) && (top..<bottom).contains(point.y) }
  }

  /// A step in shade that a person sees as an edge.
  private static let edgeContrast = 9

  let width: Int
  let height: Int
  let shades: [UInt8]

  /// Inverted if the text at the pointer is light. The shade that is most common there is the background.
  func darkOnLight(at pointer: SIMD2<Int>) -> Patch {
    let near = Box(left: pointer.x, top: pointer.y, right: pointer.x, bottom: pointer.y).grown(by: height / 4)
    let (background, mean) = statistics(of: near)
    return mean > background ? Patch(width: width, height: height, shades: shades.map { 255 - $0 }) : self
  }

  var bounds: Box { Box(left: 0, top: 0, right: width, bottom: height) }

  /// Whether a line closes the text in from above and below, as on a button, a tab or a field.
  func isFramed(_ word: Box) -> Bool {
    let background = statistics(of: word.grown(by: 2)).background
    let columns = max(word.left, 0)..<min(word.right, width)
    func isEdge(_ row: Int) -> Bool {
      (0..<height).contains(row)
        && columns.allSatisfy { abs(Int(shades[row * width + $0]) - background) >= Self.edgeContrast }
    }
    let reach = 1...max(word.height * 3 / 2, 1)
    return reach.contains { isEdge(word.top - $0) } && reach.contains { isEdge(word.bottom - 1 + $0) }
  }

  /// Only what is in the box, on its background.
  func isolating(_ box: Box) -> Patch {
    let background = UInt8(statistics(of: box).background)
    let (inside, all) = (bounds, box.grown(by: box.height / 2))
    let shades = (all.top..<all.bottom).flatMap { y in
      (all.left..<all.right).map { x in
        box.contains([x, y]) && inside.contains([x, y]) ? self.shades[y * width + x] : background
      }
    }
    return Patch(width: all.right - all.left, height: all.height, shades: shades)
  }

  private func statistics(of box: Box) -> (background: Int, mean: Int) {
    var counts = [Int](repeating: 0, count: 256)
    for y in (box.top..<box.bottom).clamped(to: 0..<height) {
      for x in (box.left..<box.right).clamped(to: 0..<width) { counts[Int(shades[y * width + x])] += 1 }
    }
    let sum = counts.enumerated().reduce(0) { $0 + $1.offset * $1.element }
    return (counts.indices.max { counts[$0] < counts[$1] } ?? 0, sum / max(counts.reduce(0, +), 1))
  }
}
