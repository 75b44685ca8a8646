import PeekPopModel
import PeekPopUnicode

/// The text near the pointer as a reader takes it: without invisible characters, with broken words joined, and in words.
package struct PressedText {
  /// Anything longer is a key, a hash or the like.
  private static let longestWord = 64
  private static let reach = 160
  private static let hyphens: Set<Unicode.Scalar> = ["-", "‐", "\u{AD}"]
  private static let tatweel: Unicode.Scalar = "\u{640}"

  package let scalars: [Unicode.Scalar]
  /// The index of the scalar that was pressed.
  package let pointer: Int
  package let words: [Range<Int>]
  /// The index of the word that was pressed.
  package let pressed: Int
  /// Whether the pressed word goes on in another line.
  package let isBroken: Bool
  /// Of each scalar in the passage, counted from the pointer.
  private let origins: [Int]

  /// Nil unless the pointer is on a word.
  ///
  /// - Parameter keepingHyphens: Takes a hyphen at the end of a line for part of the spelling.
  package init?(_ passage: Passage, keepingHyphens: Bool = false) {
    let before = passage.before.unicodeScalars.suffix(Self.reach)
    let written = Array(before) + passage.after.unicodeScalars.prefix(Self.reach)
    let start = before.count
    var kept: [Int] = []
    var joints: [Int] = []
    var index = 0
    while index < written.count {
      if let next = Self.restOfWord(brokenAt: index, in: written) {
        if keepingHyphens { kept.append(index) }
        joints.append(kept.count)
        index = next
      }
      if !written[index].properties.isDefaultIgnorableCodePoint && written[index] != Self.tatweel { kept.append(index) }
      index += 1
    }
    scalars = kept.map { written[$0] }
    origins = kept.map { $0 - start }
    guard let icu = ICU.shared, let pointer = origins.firstIndex(where: { $0 >= 0 }),
      !written[start].properties.isWhitespace
    else { return nil }
    // ICU keeps names in code together.
    words = icu.segments(of: scalars.map { "_.:".unicodeScalars.contains($0) ? " " : $0 }).filter { [scalars] in
      scalars[$0.lowerBound].properties.isAlphabetic || scalars[$0.lowerBound].properties.numericType == .decimal
    }
    guard let pressed = words.firstIndex(where: { $0.contains(pointer) }), words[pressed].count <= Self.longestWord
    else { return nil }
    self.pointer = pointer
    self.pressed = pressed
    isBroken = joints.contains(where: words[pressed].contains)
  }

  package var word: String { self[words[pressed]] }

  /// Of the word, in the passage's code points, counted from the pointer.
  var span: Range<Int> { origins[words[pressed].lowerBound]..<origins[words[pressed].upperBound - 1] + 1 }

  package subscript(range: Range<Int>) -> String { String(String.UnicodeScalarView(scalars[range])) }

  private static func restOfWord(brokenAt index: Int, in text: [Unicode.Scalar]) -> Int? {
    guard hyphens.contains(text[index]), index > 0, text[index - 1].properties.isAlphabetic else { return nil }
    let gap = text[(index + 1)...].prefix { $0.properties.isWhitespace }
    guard gap.count(where: { $0 == "\n" }) == 1, gap.endIndex < text.count else { return nil }
    let next = text[gap.endIndex].properties
    return next.isLowercase || next.isUppercase && text[index - 1].properties.isUppercase ? gap.endIndex : nil
  }
}
