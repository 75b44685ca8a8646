/// A word or a phrase as it is written, with all that it may be a form of.
struct Query {
  let written: String
  /// Plain, and in lower case.
  let word: String
  let capitals: Spelling.Capitals
  var bases: [Base] = []
  /// Those that count only where nothing else explains the word.
  var lastBases: [Base] = []
  var isPhrase = false
  var isSmallWord = false
  /// What the words around it, or an analyser, take it for.
  var likelyPart: PartOfSpeech?
  var reading: String?
  /// Whether an analyser has said that it is a form of `bases`.
  var isSurelyInflected = false
  /// Kana across several words spell many a reading by chance.
  var needsMainSpelling = false
}

/// A headword of one dictionary that answers a query.
struct Match {
  let headword: String
  /// The main one first.
  var entries: [Entry]
  var fit: Spelling.Fit
  /// Nil for the word's own entries.
  var base: Base?

  func has(_ part: PartOfSpeech) -> Bool { senseCount(of: part) > 0 }
  func senseCount(of part: PartOfSpeech) -> Int {
    entries.flatMap(\.sections).reduce(0) { $0 + ($1.part == part ? $1.senses.count : 0) }
  }
  var isForm: Bool { entries.allSatisfy(\.isForm) }
}
