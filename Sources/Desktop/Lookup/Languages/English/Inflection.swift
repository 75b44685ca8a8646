enum PartOfSpeech: String {
  case noun, verb, adjective, adverb
}

/// Leads from an English word as it stands in a text to the words that a dictionary may list it under.
enum Inflection {
  struct Base: Equatable {
    var word: String
    var part: PartOfSpeech
  }

  private static let pluralEndings = [
    ("s", ""), ("ies", "y"), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"), ("oes", "o"),
    ("zzes", "z"), ("sses", "s"),
  ]
  /// Many words only seem to have one of these, so they count only for a word that has no entry of its own.
  private static let rarePluralEndings = [
    ("men", "man"), ("children", "child"), ("ves", "f"), ("ves", "fe"), ("ses", "sis"), ("ices", "ex"), ("ices", "ix"),
    ("ae", "a"), ("i", "us"), ("a", "um"), ("a", "on"), ("eaux", "eau"),
  ]
  /// WordNet leaves out pronouns and the like, and these would be taken for forms of "hi", "it" or "dure".
  private static let uninflected: Set = [
    "his", "its", "hers", "ours", "yours", "theirs", "this", "thus", "yes", "during", "whereas", "unless", "towards",
  ]

  /// The likeliest first. Most are no words at all, which the dictionary will show.
  ///
  /// - Parameter isHeadword: Whether the word has an entry of its own, as "number" has, which is not "more numb".
  static func bases(of word: String, isHeadword: Bool) -> [Base] {
    guard !uninflected.contains(word) else { return [] }
    let irregular = IrregularForms.bases(of: word)
    if isAuxiliary(word) { return irregular }

    let plain = word.hasSuffix("ss") ? [] : replacing(pluralEndings, in: word)
    let nouns = plain + (isHeadword ? [] : replacing(rarePluralEndings, in: word))
    let past = isHeadword && word.hasSuffix("eed") ? [] : stems(of: word, before: "ed")
    let verbs = plain + past + stems(of: word, before: "ing")
    let adjectives = isHeadword ? [] : stems(of: word, before: "er") + stems(of: word, before: "est")
    return irregular + nouns.map { Base(word: $0, part: .noun) } + verbs.map { Base(word: $0, part: .verb) }
      + adjectives.map { Base(word: $0, part: .adjective) }
  }

  static func isAuxiliary(_ word: String) -> Bool {
    ["am", "is", "are", "was", "were", "been", "has", "had", "does", "did"].contains(word)
  }

  private static func replacing(_ endings: [(String, String)], in word: String) -> [String] {
    endings.filter { word.hasSuffix($0.0) }.map { word.dropLast($0.0.count) + $0.1 }.filter { $0.count > 1 }
  }

  /// Undoes what an ending does to a word: hope, hop, try and panic become hoping, hopping, tried and panicked.
  private static func stems(of word: String, before ending: String) -> [String] {
    let stem = String(word.dropLast(ending.count))
    guard word.hasSuffix(ending), stem.count > 1, stem.contains(where: "aeiouy".contains) else { return [] }
    let shorter = String(stem.dropLast())
    if stem.last == "i" { return [shorter + "y", stem + "e", stem] }
    if stem.last == shorter.last || stem.hasSuffix("ck") { return [stem, shorter, stem + "e"] }
    // "Singe" keeps its e before -ing.
    return stem.hasSuffix("ng") && ending == "ing" ? [stem, stem + "e"] : [stem + "e", stem]
  }
}
