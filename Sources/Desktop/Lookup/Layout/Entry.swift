import PeekPopText

/// What one dictionary has on one headword.
struct Entry: Equatable {
  struct Section: Equatable {
    /// Only WordNet's entries tell it.
    var part: PartOfSpeech?
    var senses: [Sense]
  }

  struct Sense: Equatable {
    var number: String?
    var meaning: String
    var examples: [String] = []
    var synonyms: [String] = []
    var opposites: [String] = []
  }

  var headword: String
  var sections: [Section]

  var isWordNet: Bool { sections.contains { $0.part != nil } }

  /// Nil if the text says nothing.
  init?(_ text: String, headword: String) {
    var lines = text.split(separator: "\n", omittingEmptySubsequences: false).drop { $0.allSatisfy(\.isWhitespace) }
    // Most entries begin with the headword, which has its capitals there.
    let opening = lines.first?.trimmed ?? ""
    let spelling = String(opening.prefix(headword.count))
    self.headword = spelling.lowercased() == headword ? spelling : headword
    if opening.lowercased() == headword { lines.removeFirst() }
    sections = WordNetText.sections(in: lines, headword: headword) ?? [Section(senses: PlainText.senses(in: lines))]
    // WordNet files "be" under "Be", for beryllium.
    if sections.contains(where: { $0.part == .verb }) { self.headword = headword }
    if sections.allSatisfy(\.senses.isEmpty) { return nil }
  }

  /// "Mice" is a form of the noun "mouse", and not of the verb.
  func narrowed(to part: PartOfSpeech) -> Entry? {
    var entry = self
    entry.sections.removeAll { $0.part != nil && $0.part != part }
    return entry.sections.isEmpty ? nil : entry
  }
}

/// The entries of one dictionary for a word. It has at least one.
struct Article {
  var source: String
  var entries: [Entry]
}
