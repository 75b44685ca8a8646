import PeekPopModel

/// Reads the word at a point of a picture. It says nothing rather than guess.
package final class PatchReader {
  /// The engine reads best at this many of its pixels for each of the desktop's.
  private static let density = 2.0
  private static let leastConfidence: Float = 75
  /// Each language costs as much time again.
  private static let mostLanguages = 3

  private let engine: Tesseract

  package init() throws(Miss) {
    engine = try Tesseract { installed in
      // People install the languages that they read. English comes with the engine, so it goes last.
      let chosen = installed.filter {
        !["osd", "eng", "equ"].contains($0) && !$0.hasSuffix("_vert") && $0.first?.isLowercase == true
      }
      return chosen.prefix(Self.mostLanguages - 1) + installed.filter { $0 == "eng" }
    }
  }

  /// - Parameter area: The part of the desktop that `png` shows.
  package func read(_ png: [UInt8], showing area: Rectangle, at pointer: Point) throws(Miss) -> (Passage, Rectangle) {
    guard let picture = engine.decode(png, enlargedBy: { max(Self.density * area.width / Double($0), 1) }) else {
      throw Miss("the desktop's picture cannot be decoded")
    }
    let scale = Double(picture.width) / area.width
    let point = SIMD2<Int>((pointer - Point(area.x, area.y)) * scale, rounding: .down)
    let patch = picture.darkOnLight(at: point)
    let words = engine.words(in: patch, as: .block)
    guard let word = Self.word(at: point, among: words) else {
      throw Miss("there is no word in the pixels at the pointer")
    }
    guard word.box.left > word.box.height / 2, word.box.right < patch.width - word.box.height / 2, word.box.top > 0,
      word.box.bottom < patch.height
    else { throw Miss("the word reaches beyond the patch") }
    guard !patch.isFramed(word.box) else { throw Miss("the word is in a frame, as on a button or in a field") }
    guard !Self.isPartOfName(word, among: words) else { throw Miss("the word seems part of a name or an address") }
    // A second look, without the neighbours, has to agree.
    let again = engine.words(in: patch.isolating(word.box.grown(by: 2)), as: .line)
    guard max(word.confidence, again.first?.confidence ?? 0) >= Self.leastConfidence, again.map(\.text) == [word.text],
      let passage = Passage(
        word.text, at: (point.x - word.box.left) * word.text.unicodeScalars.count / (word.box.right - word.box.left))
    else { throw Miss("the reading of the pixels is unsure") }
    let box = word.box.grown(by: 2)
    return (
      passage,
      Rectangle(
        x: area.x + Double(box.left) / scale, y: area.y + Double(box.top) / scale,
        width: Double(box.right - box.left) / scale, height: Double(box.height) / scale)
    )
  }

  /// In a terminal's font a dot is as wide as a space, and the engine may read photo.jpg as two words.
  static func isPartOfName(_ word: Tesseract.Word, among words: [Tesseract.Word]) -> Bool {
    func areJoined(_ left: Tesseract.Word, _ right: Tesseract.Word) -> Bool {
      guard left.box.left < right.box.left,
        right.box.left - left.box.right < 2 * max(left.box.height, right.box.height),
        left.box.top < right.box.bottom, right.box.top < left.box.bottom, let end = left.text.last,
        let start = right.text.first
      else { return false }
      return "/@_".contains(end) || "./@_".contains(start) || end == "." && !start.isUppercase
    }
    return words.contains { areJoined($0, word) || areJoined(word, $0) }
  }

  /// A word of small letters is lower than its line, so there is some room above and below.
  private static func word(at point: SIMD2<Int>, among words: [Tesseract.Word]) -> Tesseract.Word? {
    let column = words.filter { ($0.box.left..<$0.box.right).contains(point.x) }
    let on = column.filter { $0.box.contains(point) }
    let near = on.isEmpty ? column.filter { $0.box.grown(by: $0.box.height / 4).contains(point) } : on
    return near.count == 1 ? near[0] : nil
  }
}
