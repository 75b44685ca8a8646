import PeekPopModel

/// The stretch of text around the pointer that has no space in it, without the punctuation of the sentence around it.
package struct Token {
  private static let openers: Set<Unicode.Scalar> = ["(", "[", "{", "<", "\"", "'", "`", "“", "‘", "«", "„", "*"]
  private static let closers: Set<Unicode.Scalar> = [
    ")", "]", "}", ">", "\"", "'", "`", "”", "’", "»", "“", ".", ",", ";", ":", "!", "?", "*", "…",
  ]
  /// No address holds these, and markup or code puts them right beside one.
  private static let delimiters: Set<Unicode.Scalar> = [
    "<", ">", "\"", "`", "|", "\u{FFFC}", "，", "。", "、", "「", "」", "（", "）",
  ]

  package let text: String
  /// In code points, counted from the pointer.
  package let span: Range<Int>
  /// False if it may go on beyond what was read.
  let isWhole: Bool
  private let isBeforeStop: Bool

  /// Nil if the pointer is on a space, or on that punctuation. It ends with a selection, and a selected phrase has none.
  package init?(in passage: Passage) {
    func belongs(_ scalar: Unicode.Scalar) -> Bool {
      !scalar.properties.isWhitespace && !Self.delimiters.contains(scalar)
    }
    guard passage.selectedText?.contains(" ") != true else { return nil }
    let limits = passage.selection ?? -Passage.reach..<Passage.reach
    let before = Array(
      passage.before.unicodeScalars.suffix(-limits.lowerBound).reversed().prefix(while: belongs).reversed())
    let after = Array(passage.after.unicodeScalars.prefix(limits.upperBound).prefix(while: belongs))
    var scalars = (before + after)[...].drop(while: Self.openers.contains)
    // In Markdown an address follows its label without a space.
    if let joint = scalars.indices.dropLast().first(where: { scalars[$0] == "]" && scalars[$0 + 1] == "(" }) {
      scalars = before.count < joint ? scalars[..<joint] : scalars[(joint + 2)...]
    }
    // An address may end in a bracket of its own, as Wikipedia's do.
    var unopened = scalars.count { $0 == ")" } - scalars.count { $0 == "(" }
    while let last = scalars.last, Self.closers.contains(last), last != ")" || unopened > 0 {
      if scalars.removeLast() == ")" { unopened -= 1 }
    }
    guard scalars.indices.contains(before.count) else { return nil }
    text = String(String.UnicodeScalarView(scalars))
    span = scalars.startIndex - before.count..<scalars.endIndex - before.count
    isBeforeStop = (before + after).dropFirst(scalars.endIndex).first == "."
    isWhole = before.count < Passage.reach && after.count < Passage.reach
  }

  /// Whether it is an address, a path, a file's name or the like, whose parts are not words.
  package var isTechnical: Bool {
    let scalars = Array(text.unicodeScalars)
    func isPlain(_ index: Int) -> Bool {
      scalars.indices.contains(index) && scalars[index].isASCII
        && (scalars[index].properties.isAlphabetic || ("0"..."9").contains(scalars[index]))
    }
    // An abbreviation such as e.g. or Ph.D., whose last stop has gone with the sentence's.
    let parts = text.split(separator: ".", omittingEmptySubsequences: false)
    if isBeforeStop, parts.allSatisfy({ (1...2).contains($0.count) && $0.allSatisfy(\.isLetter) }) { return false }
    let hasEnding = scalars.indices.dropFirst().contains {
      [".", "@"].contains(scalars[$0]) && scalars[$0 - 1] != "." && isPlain($0 + 1)
    }
    // One slash between two words is prose, as in and/or.
    let isPath = scalars.count { $0 == "/" || $0 == "\\" } > 1 || ["/", "~", "."].contains(scalars[0])
    // Scripts without spaces make one token of a whole sentence.
    return isPlain(-span.lowerBound) || scalars[-span.lowerBound].value < 0x0E00 ? hasEnding || isPath : false
  }
}

/// An address that is written out in plain text.
struct AddressDetector: Detector {
  private static let schemes = ["http://", "https://", "ftp://", "mailto:"]

  func subject(of hit: Hit) -> Subject? {
    // Letters read from pixels are a guess, and one wrong letter is another site.
    guard case .text(let passage) = hit.content, !hit.isFromPixels, let token = Token(in: passage), token.isWhole else {
      return nil
    }
    let lowercased = token.text.lowercased()
    if lowercased.hasPrefix("www."), token.text.count(where: { $0 == "." }) > 1 {
      return .link("https://" + token.text)
    }
    // It may follow a key, as in url=https://….
    let scalars = Array(token.text.unicodeScalars)
    let start = scalars.indices.prefix(1 - token.span.lowerBound).first { index in
      Self.schemes.contains { scheme in
        scalars.count - index > scheme.utf8.count
          && String(String.UnicodeScalarView(scalars[index...].prefix(scheme.utf8.count))).lowercased() == scheme
      }
    }
    return start.map { .link(String(String.UnicodeScalarView(scalars[$0...]))) }
  }
}
