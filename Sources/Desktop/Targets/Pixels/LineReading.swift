import PeekPopModel

/// What the engine has made of a stretch of a line.
struct LineReading {
  let words: [Tesseract.Word]
  /// The index of the word at the pointer.
  private let index: Int?

  init(_ words: [Tesseract.Word], pointer: Int) {
    self.words = words
    // The engine's boxes may overlap, or fall a little short.
    index = words.indices.filter { (words[$0].box.left - 1...words[$0].box.right).contains(pointer) }
      .min { words[$0].box.width < words[$1].box.width }
  }

  var word: Tesseract.Word? { index.map { words[$0] } }

  /// Over all letters. It is low for a script or a language that the engine does not know.
  var confidence: Float {
    words.reduce(0) { $0 + $1.confidence * Float($1.text.count) } / Float(max(words.reduce(0) { $0 + $1.text.count }, 1))
  }

  /// In a terminal's font a dot is as wide as a space, and the engine may read photo.jpg as two words.
  var isPartOfName: Bool {
    guard let index else { return false }
    return [index - 1, index].contains { words.indices.contains($0) && $0 + 1 < words.count && Self.areJoined(words[$0], words[$0 + 1]) }
  }

  /// Its neighbours come along only if they are sure and mere letters, so no address or path is ever in it.
  func passage(at x: Int) -> Passage? {
    guard let index else { return nil }
    let word = words[index]
    func joined(_ words: some Sequence<Tesseract.Word>) -> [String] {
      words.prefix { $0.confidence >= 90 && $0.text.allSatisfy(\.isLetter) }.map(\.text)
    }
    let space = word.text.unicodeScalars.contains(where: Self.takesNoSpace) ? "" : " "
    let before = joined(words[..<index].reversed()).reversed().map { $0 + space }.joined()
    let after = joined(words[(index + 1)...]).map { space + $0 }.joined()
    let count = word.text.unicodeScalars.count
    var offset = min(max((x - word.box.left) * count / max(word.box.width, 1), 0), count - 1)
    // A stop or a quote is narrower than this share of the word, so the letter beside it is meant.
    let scalars = Array(word.text.unicodeScalars)
    if let first = scalars.firstIndex(where: \.properties.isAlphabetic), let last = scalars.lastIndex(where: \.properties.isAlphabetic) {
      offset = min(max(offset, first), last)
    }
    return Passage(before + word.text + after, at: before.unicodeScalars.count + offset)
  }

  static func takesNoSpace(_ scalar: Unicode.Scalar) -> Bool {
    scalar.properties.isIdeographic || (0x3040...0x30FF).contains(scalar.value)
  }

  private static func areJoined(_ left: Tesseract.Word, _ right: Tesseract.Word) -> Bool {
    guard let end = left.text.last, let start = right.text.first else { return false }
    let advance = Double(left.box.width + right.box.width) / Double(left.text.count + right.text.count)
    // With a true space there is more than a letter's width between them.
    guard Double(right.box.left - left.box.right) < 1.2 * advance else { return false }
    return "/@_".contains(end) || "./@_".contains(start) || end == "." && !start.isUppercase
  }
}
