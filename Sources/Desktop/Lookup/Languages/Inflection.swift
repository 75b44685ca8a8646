/// A word that a form may belong to. Most are no words at all, which a dictionary will show.
struct Base: Equatable {
  var word: String
  /// Nil if it may be any.
  var part: PartOfSpeech?
  var isIrregular = false
}

/// Leads from a word in lower case to the words that a dictionary may list it under, the likeliest first.
extension Language.Grammar {
  /// Without what is joined to it, and what stood before it.
  func bare(_ word: String) -> (word: String, elided: String?)? {
    if let elision = elisions.all.first(where: { word.hasPrefix($0) && word.count > $0.count }) {
      return (String(word.dropFirst(elision.count)), elision)
    }
    return clitics.all.first { word.hasSuffix($0.from) }.map { (word.dropLast($0.from.count) + $0.to, nil) }
  }

  func irregularBases(of word: String) -> [Base] {
    var bases = PartOfSpeech.allCases.flatMap { part in
      (irregular[part]?.bases[word] ?? []).map { Base(word: $0, part: part, isIrregular: true) }
    }
    guard let verbs = irregular[.verb]?.bases else { return bases }
    for (prefix, rest) in splits(of: word) {
      let stems = [rest] + personalEndings.all.sorted().filter(rest.hasSuffix).map { String(rest.dropLast($0.count)) }
      // After a prefix such as "ver", a participle has no "ge".
      let forms = stems + (prefix.isEmpty || !infixes.contains("ge") ? [] : stems.map { "ge" + $0 })
      let found = forms.lazy.compactMap { verbs[$0] }.first ?? []
      bases += found.map { Base(word: prefix + $0, part: .verb, isIrregular: true) }
    }
    return bases
  }

  func regularBases(of word: String) -> [Base] { Self.bases(of: word, by: endings) }

  func lastBases(of word: String) -> [Base] {
    var bases = Self.bases(of: word, by: lastEndings)
    for (prefix, rest) in splits(of: word) {
      guard let infix = infixes.all.first(where: rest.hasPrefix) else { continue }
      let verbs = Self.bases(of: prefix + rest.dropFirst(infix.count), by: lastEndings).filter { $0.part == .verb }
      bases = prefix.isEmpty ? bases + verbs : verbs + bases
    }
    let changed = bases.compactMap { base in
      vowels.all.lazy.compactMap { from, to -> Base? in
        let pieces = base.word.pieces(between: from)
        guard pieces.count > 1, let last = pieces.last else { return nil }
        return Base(word: pieces.dropLast().joined(separator: from) + to + last, part: base.part)
      }.first
    }
    return (bases + changed).filter { $0.word != word }
  }

  /// Hunspell also takes prefixes off, and endings that make a new word.
  func accepts(stem: String, of word: String) -> Bool {
    let start = String(stem.prefix(3))
    let hasLostPrefix = !word.hasPrefix(start) && word.pieces(between: start).count > 1
    return stem != word && !hasLostPrefix
      && !derivations.all.contains { word.hasSuffix($0) && stem.pieces(between: String($0.prefix(2))).count == 1 }
  }

  /// The whole word first, and then the longest prefix.
  private func splits(of word: String) -> [(prefix: String, rest: String)] {
    [("", word)] + prefixes.all.filter(word.hasPrefix).sorted(by: >).map { ($0, String(word.dropFirst($0.count))) }
  }

  private static func bases(of word: String, by endings: [PartOfSpeech: Language.Changes]) -> [Base] {
    PartOfSpeech.allCases.flatMap { part in
      let changes = (endings[part]?.all ?? []).filter { word.utf8.reversed().starts(with: $0.from.utf8.reversed()) }
      return changes.prefix { $0.to != "!" }.compactMap { from, to -> Base? in
        let stem = String(decoding: word.utf8.dropLast(from.utf8.count), as: UTF8.self)
        // Nothing is left of "thing" or "red".
        let isStem =
          stem.utf8.contains { $0 > 127 || "aeiouy".utf8.contains($0) } || !["", "e"].contains(to) && !stem.isEmpty
        return isStem && stem.count + to.count > 1 ? Base(word: stem + to, part: part) : nil
      }
    }
  }
}
