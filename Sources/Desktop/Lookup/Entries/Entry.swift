import PeekPopGLib
import PeekPopText

enum PartOfSpeech: String, CaseIterable {
  case noun, verb, adjective, adverb
  /// Articles, pronouns, prepositions and conjunctions.
  case grammar

  /// From the abbreviations that dictionaries use.
  init?(label: String) {
    let words = Set(label.lowercased().split { !$0.isLetter })
    let marks: [(PartOfSpeech, Set<Substring>)] = [
      (
        .grammar,
        ["pron", "pronoun", "prep", "preposition", "conj", "conjunction", "art", "article", "auxiliary", "particle"]
      ),
      (.noun, ["n", "noun", "masc", "fem", "neut"]), (.verb, ["v", "verb", "vt", "vi"]),
      (.adjective, ["adj", "adjective", "a"]), (.adverb, ["adv", "adverb"]),
    ]
    guard let found = marks.first(where: { !$0.1.isDisjoint(with: words) }) else { return nil }
    self = found.0
  }
}

/// What one dictionary has on one headword.
struct Entry: Equatable {
  struct Section: Equatable {
    var part: PartOfSpeech?
    /// What more the dictionary says of its grammar, such as the gender.
    var label: String?
    var senses: [Sense] = []

    mutating func name(_ grammar: String) {
      part = PartOfSpeech(label: grammar)
      let genders = grammar.split { !$0.isLetter }.filter { ["masc", "fem", "neut"].contains($0) }
      let detail = part == nil || part == .grammar ? grammar.trimmed : genders.joined(separator: ", ")
      label = detail.isEmpty ? nil : detail
    }
  }

  struct Sense: Equatable {
    var meaning: String
    /// False for a line that the dictionary does not count as a sense of its own.
    var isNumbered = true
    var examples: [String] = []
    var synonyms: [String] = []
    var opposites: [String] = []
  }

  /// The main one first.
  var spellings: [String]
  var sections: [Section]
  var pronunciation: String?
  /// Other forms that the dictionary leads here.
  var forms: [String] = []
  /// The headword that has the meaning, where this entry only points to it.
  var target: String?
  var references: [String] = []
  /// How much the dictionary makes of it. Of several entries, the heaviest is the main one.
  var weight = 0
  var isObsolete = false
  /// Where every headword has a capital, or none has.
  var isCaseless = false
  /// Where only an index tells the headword, which has lost its punctuation.
  var lacksPunctuation = false
  /// An inflected form, with an entry of its own beside its base's.
  var isForm = false
  /// WordNet has no pronouns, articles or prepositions, but has nouns that are spelt like them.
  var lacksSmallWords = false

  init(_ spellings: [String], sections: [Section] = []) {
    self.spellings = spellings
    self.sections = sections
  }

  init(_ headword: String, standingFor target: String) {
    self.init([headword])
    self.target = target
  }

  var isEmpty: Bool { sections.allSatisfy(\.senses.isEmpty) }
}
