/// Finds the entries of one dictionary for a query, the right one first.
struct Matcher {
  let query: Query
  let book: Book
  let language: String
  let grammar: Language.Grammar

  /// - Parameter guessing: Whether loose spellings and the last of the rules count.
  func matches(guessing: Bool) -> [Match] {
    let worst: Spelling.Fit = guessing && !query.isSmallWord ? .loose : .otherCase
    let own = matches(of: query.word, worst: worst)
    var bases = firstOfEachPart(query.bases, worst: worst)
    if guessing && own.isEmpty && bases.isEmpty {
      bases = firstOfEachPart(query.lastBases, worst: .otherCase)
      if bases.isEmpty { bases = firstOfEachPart(query.lastBases, worst: worst) }
    } else if case let forms = (own + bases).flatMap(\.entries).filter(\.isForm), !forms.isEmpty {
      // An inflected form's entry names its base among many other words.
      let named = Set(forms.flatMap(\.references).map { lowercased(FreeDictText.withoutPlaceholders($0) ?? $0) })
      bases += firstOfEachPart(query.lastBases.filter { named.contains($0.word) }, worst: worst)
    }
    if bases.contains(where: { !$0.isForm }) { bases.removeAll(where: \.isForm) }
    if query.isSurelyInflected && !bases.isEmpty { return bases }
    let (ahead, behind) = (bases.filter { leads($0, over: own) }, bases.filter { !leads($0, over: own) })
    return joined(likelyFirst(ahead) + own + likelyFirst(behind))
  }

  /// Several ways may lead to one headword, each for some of its parts of speech.
  private func joined(_ matches: [Match]) -> [Match] {
    matches.distinct(by: \.headword).map { first in
      var match = first
      match.entries = matches.filter { $0.headword == first.headword }.flatMap(\.entries)
      return match
    }
  }

  private func leads(_ match: Match, over own: [Match]) -> Bool {
    guard let first = own.first, let base = match.base else { return false }
    if own.allSatisfy(\.isForm) || match.fit < first.fit { return true }
    if query.likelyPart == .noun && own.contains(where: { $0.has(.noun) }) && base.part != .noun { return false }
    if grammar.auxiliaries.contains(base.word) { return true }
    if query.likelyPart == .verb && match.has(.verb) { return base.isIrregular || !first.has(.verb) }
    // "years" is seldom old age.
    return base.part == .noun && match.senseCount(of: .noun) > first.entries.flatMap(\.sections).flatMap(\.senses).count
  }

  private func likelyFirst(_ matches: [Match]) -> [Match] {
    func rank(_ match: Match) -> Int {
      if grammar.auxiliaries.contains(match.base?.word) && query.likelyPart != .noun { return 0 }
      // Where the dictionary tells no part of speech, the ending does.
      let isLikely = query.likelyPart.map {
        match.has($0) || query.lastBases.contains(Base(word: match.base?.word ?? "", part: $0))
      }
      return (match.fit == .exact ? 1 : 3) + (isLikely == false ? 1 : 0)
    }
    return matches.sorted { rank($0) < rank($1) }
  }

  /// "hoping" is of "hope", and so not of "hop".
  private func firstOfEachPart(_ bases: [Base], worst: Spelling.Fit) -> [Match] {
    var found: [Match] = []
    for base in bases where base.word != query.word {
      let isExplained =
        base.part != nil && !base.isIrregular && found.contains { $0.base?.part == base.part && !$0.isForm }
      if isExplained
        || found.contains(where: { $0.base?.word == base.word && ($0.base?.part == nil || $0.base?.part == base.part) })
      {
        continue
      }
      found += matches(of: base.word, as: base, worst: worst)
    }
    return found
  }

  private func matches(of word: String, as base: Base? = nil, worst: Spelling.Fit, mayFollow: Bool = true) -> [Match] {
    var found: [Match] = []
    for var entry in book.entries(under: Spelling.letters(of: word)) {
      let fits = (entry.spellings + entry.forms).enumerated().compactMap { index, spelling in
        fit(of: word, to: spelling, in: entry).map { (fit: $0, index: index, spelling: spelling) }
      }
      if base != nil && grammar.capitalisesNouns && query.capitals == .none && entry.sections.first?.part == .noun
        && !query.isPhrase && !entry.isCaseless
      {
        continue
      }
      guard let best = fits.min(by: { $0.fit < $1.fit }), best.fit <= worst, best.index == 0 || !query.needsMainSpelling
      else { continue }
      if let target = entry.target {
        let word = lowercased(target)
        if mayFollow { found += matches(of: word, as: Base(word: word), worst: .loose, mayFollow: false) }
        continue
      }
      narrow(&entry, for: base)
      guard !entry.isEmpty else { continue }
      if best.index == 0 { entry.weight += 50 }
      if let reading = query.reading, entry.spellings.contains(reading) { entry.weight += 200 }
      let isOtherForm = best.index >= entry.spellings.count
      var headword = isOtherForm ? entry.spellings[0] : best.spelling
      if entry.isCaseless {
        headword =
          query.capitals == .some && base == nil
          ? Spelling.plain(query.written) : entry.lacksPunctuation ? word : lowercased(headword)
      }
      if let index = found.firstIndex(where: { $0.headword == headword }) {
        found[index].entries.append(entry)
      } else {
        found.append(
          Match(
            headword: headword, entries: [entry], fit: best.fit,
            base: base ?? (isOtherForm ? Base(word: lowercased(headword)) : nil)))
      }
    }
    let ordered = found.map { match in
      var match = match
      match.entries.sort { rank(of: $0) > rank(of: $1) }
      return match
    }
    return ordered.sorted { $0.fit != $1.fit ? $0.fit < $1.fit : rank(of: $0.entries[0]) > rank(of: $1.entries[0]) }
  }

  private func rank(of entry: Entry) -> (Int, Int) {
    let parts = entry.sections.compactMap(\.part)
    let standing =
      query.isSmallWord && parts.contains(.grammar)
      ? 3 : query.likelyPart.map(parts.contains) == true ? 2 : entry.isForm ? 0 : 1
    return (entry.isObsolete ? -1 : standing, entry.weight)
  }

  private func fit(of word: String, to spelling: String, in entry: Entry) -> Spelling.Fit? {
    let headword = lowercased(spelling)
    let word =
      entry.lacksPunctuation && headword.allSatisfy { $0.isLetter || $0.isNumber || $0 == " " }
      ? word.filter { $0.isLetter || $0.isNumber || $0 == " " } : word
    guard let letters = Spelling.fit(of: word, with: query.capitals, to: headword, by: grammar) else { return nil }
    guard !entry.isCaseless else { return letters }
    guard let capitals = Spelling.fit(of: query.capitals, to: spelling), capitals != .loose || !query.isPhrase else {
      return nil
    }
    // "ice-cream" is "ice cream", and surer than either of its words.
    return max(query.isPhrase && word.contains(where: "- ".contains) ? min(letters, .otherCase) : letters, capitals)
  }

  /// "mice" is a form of the noun "mouse", and not of the verb. "as" is not arsenic.
  private func narrow(_ entry: inout Entry, for base: Base?) {
    if let part = base?.part {
      // Dictionaries disagree on what is an adverb, and file pronouns and auxiliaries as they like.
      let others: [PartOfSpeech] =
        part == .verb
        ? [.noun, .adjective, .adverb]
        : part == .noun ? [.verb, .adjective, .adverb, .grammar] : [.noun, .verb, .grammar]
      entry.sections.removeAll { $0.part.map(others.contains) == true }
    } else if query.isSmallWord && entry.lacksSmallWords {
      let isVerb = grammar.auxiliaries.contains(base?.word ?? query.word)
      entry.sections.removeAll { $0.part == .noun || $0.part == .verb && !isVerb || $0.part == .adjective }
    }
    if let likely = query.likelyPart { entry.sections.sort { $0.part == likely && $1.part != likely } }
  }

  private func lowercased(_ text: String) -> String { Spelling.lowercased(Spelling.plain(text), in: language) }
}
