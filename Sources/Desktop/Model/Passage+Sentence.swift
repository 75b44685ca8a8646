extension Passage {
  /// The sentence that the pointer is in, on one line.
  package var sentence: String {
    let text = Array(before.unicodeScalars) + after.unicodeScalars
    let pointer = before.unicodeScalars.count
    let starts = text.indices.filter { Self.startsSentence(at: $0, in: text) }
    return Self.oneLine(text[(starts.last { $0 <= pointer } ?? 0)..<(starts.first { $0 > pointer } ?? text.count)])
  }

  /// What is selected, on one line.
  package var selectedText: String? {
    selection.map {
      Self.oneLine(
        Array(before.unicodeScalars.suffix(-$0.lowerBound)) + after.unicodeScalars.prefix($0.upperBound))
    }
  }

  /// A single line break ends nothing, since terminals and PDFs have one after each line.
  private static func startsSentence(at index: Int, in text: [Unicode.Scalar]) -> Bool {
    guard !text[index].properties.isWhitespace else { return false }
    let space = text[..<index].reversed().prefix { $0.properties.isWhitespace }
    if space.count(where: { $0 == "\n" }) > 1 { return true }
    let end = text[..<(index - space.count)].suffix(4).last { !$0.properties.isQuotationMark && $0 != ")" }
    guard let end, end.properties.isSentenceTerminal, !text[index].properties.isLowercase else { return false }
    // Scripts without spaces have stops of their own.
    return !space.isEmpty || !end.isASCII && text[index].properties.isAlphabetic
  }

  private static func oneLine(_ text: some Collection<Unicode.Scalar>) -> String {
    let words = text.split {
      $0.properties.isWhitespace || $0.properties.generalCategory == .control || $0 == "\u{FFFC}"
    }
    return words.map { String(String.UnicodeScalarView($0)) }.joined(separator: " ")
  }
}
