import PeekPopUnicode

/// How a word in a text may differ from its headword.
enum Spelling {
  /// The closest first.
  enum Fit: Comparable {
    case exact, otherCase
    /// It counts only where nothing fits better.
    case loose
  }

  enum Capitals {
    case none, some, all
    /// At the start of a sentence a capital says nothing.
    case unknown

    init(of word: String) {
      let (upper, lower) = (
        word.unicodeScalars.count { $0.properties.isUppercase },
        word.unicodeScalars.contains { $0.properties.isLowercase }
      )
      self = upper == 0 ? .none : upper > 1 && !lower ? .all : .some
    }
  }

  private static let plainLetters: [Unicode.Scalar: String] = [
    "’": "'", "ʼ": "'", "‘": "'", "‐": "-", "–": "-", "æ": "ae", "œ": "oe", "Æ": "Ae", "Œ": "Oe", "\u{640}": "",
  ]

  /// What the index files a word under: its bare letters and digits. Words that differ may share it.
  static func letters(of text: String) -> String {
    guard text.utf8.contains(where: { $0 > 127 }) else {
      let kept = text.utf8.compactMap { (byte: UInt8) -> UInt8? in
        switch Unicode.Scalar(byte) {
        case "A"..."Z": byte | 32
        case "a"..."z", "0"..."9": byte
        default: nil
        }
      }
      return String(decoding: kept, as: UTF8.self)
    }
    var letters = ""
    for scalar in normalized(normalized(text, .folded), .decomposed).unicodeScalars {
      if let plain = scalar == "ı" ? "i" : plainLetters[scalar] {
        if plain.count == 2 || plain == "i" { letters += plain }
      } else if scalar.properties.isAlphabetic && !isMark(scalar) || ("0"..."9").contains(scalar) {
        letters.unicodeScalars.append(scalar)
      }
    }
    return letters
  }

  /// Without what only the typesetting or a primer adds: ligatures, kinds of apostrophe, stress and vowel marks.
  static func plain(_ text: String) -> String {
    if text.utf8.allSatisfy({ (33..<128).contains($0) }) { return text }
    var plain = ""
    var last: Unicode.Scalar = " "
    for scalar in normalized(text, .compatible).unicodeScalars {
      let isStress = (scalar == "\u{301}" || scalar == "\u{300}") && ICU.shared?.script(of: last) == "Cyrl"
      // These classes are Hebrew's and Arabic's vowels.
      let isVowel = !scalar.isASCII && (10...35).contains(scalar.properties.canonicalCombiningClass.rawValue)
      if scalar.properties.isWhitespace {
        if last != " " { plain += " " }
        last = " "
      } else if scalar.isASCII || !isStress && !isVowel && !scalar.properties.isDefaultIgnorableCodePoint {
        if let other = scalar.isASCII ? nil : plainLetters[scalar] {
          plain += other
        } else {
          plain.unicodeScalars.append(scalar)
        }
        last = scalar
      }
    }
    return plain
  }

  static func lowercased(_ text: String, in language: String) -> String {
    text.utf8.allSatisfy { $0 < 65 || (91..<128).contains($0) }
      ? text : ICU.shared?.lowercased(text, in: language) ?? text
  }

  static func isKana(_ text: String) -> Bool {
    !text.unicodeScalars.contains { $0.properties.isIdeographic || $0.isASCII }
  }

  /// How the letters of a word fit a headword's. Both are plain and in lower case.
  static func fit(of word: String, with capitals: Capitals, to headword: String, by grammar: Language.Grammar) -> Fit? {
    if word == headword { return .exact }
    if grammar.capitalsLoseAccents && capitals != .none {
      let unmarked =
        capitals == .all ? withoutMarks(headword) : withoutMarks(String(headword.prefix(1))) + headword.dropFirst()
      if word == unmarked { return .otherCase }
    }
    func loose(_ text: String) -> String {
      let text = grammar.looseLetters.all.reduce(text.replacing("-", by: " ")) { $0.replacing($1.from, by: $1.to) }
      return grammar.accentsAreOptional ? withoutMarks(text) : text
    }
    return loose(word) == loose(headword) || word == headword.replacing("-", by: "") ? .loose : nil
  }

  /// How the capitals of a word fit a headword's. "who" is never the WHO.
  static func fit(of capitals: Capitals, to headword: String) -> Fit? {
    switch (capitals, Capitals(of: headword)) {
    case (.none, .none), (.some, .some), (.all, .all), (.unknown, .none), (.unknown, .some): .exact
    case (.none, .all): headword.contains(".") ? .otherCase : nil
    case (.none, _), (_, .all): .loose
    default: .otherCase
    }
  }

  private static func withoutMarks(_ text: String) -> String {
    String(String.UnicodeScalarView(normalized(text, .decomposed).unicodeScalars.filter { !isMark($0) }))
  }

  private static func isMark(_ scalar: Unicode.Scalar) -> Bool {
    scalar.properties.canonicalCombiningClass != .notReordered
  }

  private static func normalized(_ text: String, _ form: ICU.Form) -> String {
    text.utf8.allSatisfy { $0 < 128 } ? text : ICU.shared?.normalized(text, form) ?? text
  }
}
