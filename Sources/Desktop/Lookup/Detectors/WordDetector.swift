import PeekPopModel

/// Where a word begins and ends. Toolkits disagree on that, and include the space or the punctuation after it.
struct WordDetector: Detector {
  private enum Script {
    case spaced, han, hiragana, katakana
    /// Thai, Lao, Burmese and Khmer.
    case southeastAsian
  }

  /// Anything longer is a key, a hash or the like.
  private static let longest = 48
  /// In a script without spaces, anything longer is a phrase.
  private static let longestUnspaced = 8
  private static let softHyphen: Character = "\u{AD}"

  func subject(of hit: Hit) -> Subject? {
    guard let passage = hit.passage, Token(in: passage)?.isTechnical != true else { return nil }
    let word = Self.word(between: passage.before, and: passage.after, suggestion: passage.suggestedWord)
    let term = Term(word ?? "", in: passage)
    return term.text.contains(where: \.isLetter) ? .word(term) : nil
  }

  /// The word that has the first character of `after` in it.
  ///
  /// - Parameter suggestion: The app's own idea of the word. It counts only in scripts without spaces.
  static func word(between before: String, and after: String, suggestion: String? = nil) -> String? {
    guard let first = after.unicodeScalars.first else { return nil }
    let (before, after) = (String(before.suffix(2 * longest)), after.prefix(2 * longest))
    let text = Array(before + after)
    // The first character of `after` may be an accent that belongs to the last of `before`.
    let index = (before + String(first)).count - 1
    let scripts = text.indices.map { script(at: $0, in: text) }
    guard let script = scripts[index] else { return nil }
    let start = scripts[..<index].lastIndex { $0 != script }.map { $0 + 1 } ?? 0
    let end = scripts[index...].firstIndex { $0 != script } ?? text.count
    let run = text[start..<end].filter { $0 != softHyphen }
    if script == .spaced { return run.count <= longest && run.contains(where: \.isLetter) ? String(run) : nil }

    let suggested = Array(suggestion?.drop { !$0.isLetter }.prefix(while: \.isLetter) ?? "")
    if suggested.count <= longestUnspaced && suggested.contains(text[index]) { return String(suggested) }
    return run.count <= longestUnspaced || script == .katakana ? String(run) : String(text[index])
  }

  /// An apostrophe or a soft hyphen between two letters is part of their word.
  private static func script(at index: Int, in text: [Character]) -> Script? {
    guard ["'", "’", softHyphen].contains(text[index]) else { return script(of: text[index]) }
    let isInside =
      index > 0 && index + 1 < text.count && [index - 1, index + 1].allSatisfy { script(of: text[$0]) == .spaced }
    return isInside ? .spaced : nil
  }

  private static func script(of character: Character) -> Script? {
    guard let scalar = character.unicodeScalars.first,
      character.isLetter || scalar.properties.generalCategory == .decimalNumber
    else { return nil }
    switch scalar.value {
    case 0x3040...0x309F: return .hiragana
    case 0x30A0...0x30FF, 0xFF66...0xFF9F: return .katakana
    case 0x0E00...0x0EFF, 0x1000...0x109F, 0x1780...0x17FF: return .southeastAsian
    default: return scalar.properties.isIdeographic || scalar == "々" ? .han : .spaced
    }
  }
}
