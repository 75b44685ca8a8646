import PeekPopLookup
import PeekPopUnicode

/// A pressed text, read as one language: the phrases that cover the pointer, and the word.
struct Reading {
  private static let longestPhrase = 6

  let text: PressedText
  let language: Language
  let grammar: Language.Grammar
  private let stems: (String) -> [String]
  private let words: [MeCab.Word]
  private let pressed: Int

  /// - Parameter analysed: The words as an analyser has parted them.
  init?(
    _ text: PressedText, in language: Language, grammar: Language.Grammar, analysed: [MeCab.Word]?,
    stems: @escaping (String) -> [String]
  ) {
    words = analysed ?? text.words.map { MeCab.Word(range: $0, base: nil, part: nil, reading: nil) }
    guard let pressed = words.firstIndex(where: { $0.range.contains(text.pointer) }) else { return nil }
    (self.text, self.language, self.grammar, self.stems, self.pressed) = (text, language, grammar, stems, pressed)
  }

  /// The longest first.
  var phrases: [Query] {
    let firsts = (max(pressed - Self.longestPhrase + 1, 0)...pressed).reversed().prefix {
      $0 == pressed || isJoined($0)
    }
    let lasts = (pressed..<min(pressed + Self.longestPhrase, words.count)).prefix { $0 == pressed || isJoined($0 - 1) }
    let ends = Set(firsts).union(lasts)
    let bases = ends.count > 1 ? Dictionary(uniqueKeysWithValues: ends.map { ($0, basesInPhrase(of: $0)) }) : [:]
    let spans = firsts.flatMap { first in lasts.filter { $0 - first < Self.longestPhrase }.map { first...$0 } }
    return spans.sorted { $0.count > $1.count }.flatMap { phrases(over: $0, bases: bases) }
      + [separatedVerb].compactMap { $0 }
  }

  /// All of the text as one, for a selection.
  var whole: [Query] {
    let span = 0...words.count - 1
    guard span.count > 1 else { return forms }
    return phrases(over: span, bases: [0: basesInPhrase(of: 0), span.upperBound: basesInPhrase(of: span.upperBound)])
  }

  /// The word as it is written, then without what may be joined to it.
  var forms: [Query] {
    let written = text[words[pressed].range]
    let previous = word(before: pressed)
    var forms = [query(written, after: previous)]
    if let (bare, elided) = grammar.bare(forms[0].word) {
      let plain = Spelling.plain(written)
      let cased =
        elided != nil
        ? String(plain.suffix(bare.count)) : lowercased(plain).hasPrefix(bare) ? String(plain.prefix(bare.count)) : bare
      forms.append(query(cased, after: elided ?? previous))
      (forms[0].bases, forms[0].lastBases) = ([], [])
    }
    if text.scalars.dropFirst(words[pressed].range.upperBound).first == "." {
      forms.append(Query(written: written + ".", word: forms[0].word + ".", capitals: forms[0].capitals))
    }
    // A footnote's number.
    let letters = written.prefix { !$0.isNumber }
    if letters.count > 3, letters.count < written.count, written.dropFirst(letters.count).count < 4,
      written.dropFirst(letters.count).allSatisfy(\.isNumber)
    {
      forms.append(query(String(letters), after: previous))
    }
    return forms
  }

  /// Japanese runs borrowed words together, and no analyser knows them all. Nil unless the pointer is in such a run.
  var katakana: Range<Int>? {
    func isKatakana(_ index: Int) -> Bool {
      text.scalars[index] == "ー" || ICU.shared?.script(of: text.scalars[index]) == "Kana"
    }
    let after = text.scalars.indices[text.pointer...].prefix(while: isKatakana)
    return after.isEmpty
      ? nil
      : text.pointer
        - text.scalars.indices[..<text.pointer].reversed().prefix(while: isKatakana).count..<after.upperBound
  }

  /// Whether a phrase says no more than its words, as "went home", "kleines Boot" or "the work in".
  func isPlain(_ match: Match) -> Bool {
    let parts = match.headword.split { " -".contains($0) }.map(String.init)
    guard parts.count == 2 else { return false }
    let first = max(forms[0].word == parts[1] ? pressed - 1 : pressed, 0)
    if match.base != nil, isName(at: first, before: parts[1]) { return true }
    guard match.headword.contains(" ") else { return false }
    let isDescribedNoun =
      !language.smallWords.contains(parts[0]) && parts.map(Spelling.Capitals.init) == [.none, .some]
    let isNounAndPreposition = grammar.particles.contains(parts[1]) && grammar.beforeNouns.contains(word(before: first))
    return isNounAndPreposition || grammar.capitalisesNouns && isDescribedNoun
      || match.base != nil && grammar.plainVerbs.contains(parts[0]) && !grammar.particles.contains(parts[1])
  }

  /// Some dictionaries spell out how a verb is conjugated, as "wir haben".
  func isConjugation(_ match: Match) -> Bool {
    match.isForm && grammar.beforeVerbs.contains(String(match.headword.lowercased().prefix { $0 != " " }))
  }

  /// As in "Derivative Works in Source form". A heading would give the preposition a capital too.
  private func isName(at index: Int, before particle: String) -> Bool {
    guard !grammar.capitalisesNouns, index + 1 < words.count else { return false }
    let (name, next) = (words[index].range, words[index + 1].range)
    return capitals(of: text[name], at: index) == .some && text.scalars[name.upperBound] != "-"
      && text[next] == particle && grammar.particles.contains(particle)
  }

  private func query(_ written: String, after previous: String?) -> Query {
    let word = lowercased(written)
    let endings = words[(pressed + 1)...].prefix(while: \.isEnding).map { text[$0.range] }
    var query = Query(written: written + endings.joined(), word: word, capitals: capitals(of: written, at: pressed))
    query.likelyPart =
      words[pressed].part
      ?? (grammar.beforeNouns.contains(previous) ? .noun : grammar.beforeVerbs.contains(previous) ? .verb : nil)
    // "a can" and "the US" are nouns.
    query.isSmallWord =
      language.smallWords.contains(word) && query.likelyPart != .noun
      && (query.capitals == .none || query.capitals == .unknown || written.count == 1)
    query.bases = bases(of: written, at: pressed)
    if query.isSmallWord { query.bases.removeAll { !$0.isIrregular && $0.part != nil } }
    if !query.isSmallWord {
      query.lastBases = ([word] + query.bases.filter { $0.part == nil }.map(\.word)).flatMap(grammar.lastBases)
    }
    if grammar.capitalisesNouns && query.likelyPart == .noun && query.capitals == .none {
      // "das installierte Paket"
      query.bases = query.lastBases.filter { $0.part == .adjective }.prefix(2) + query.bases
    }
    query.isSurelyInflected = words[pressed].base != nil
    // Katakana are 0x60 after their hiragana.
    query.reading = words[pressed].reading.map {
      String(String.UnicodeScalarView($0.unicodeScalars.compactMap { Unicode.Scalar($0.value &- 0x60) }))
    }
    return query
  }

  private func bases(of written: String, at index: Int) -> [Base] {
    if let base = words[index].base { return [Base(word: base)] }
    let word = lowercased(written)
    let stems = stems(Spelling.plain(written)).map(lowercased).filter { grammar.accepts(stem: $0, of: word) }
    return grammar.irregularBases(of: word) + grammar.regularBases(of: word)
      + stems.flatMap { grammar.irregularBases(of: $0) + [Base(word: $0)] }
  }

  /// The word itself is the first.
  private func basesInPhrase(of index: Int) -> [Base] {
    let written = text[words[index].range]
    let word = lowercased(written)
    let bare = grammar.bare(word)?.word
    return
      ([Base(word: word)] + (bare.map { [Base(word: $0)] + bases(of: $0, at: index) } ?? bases(of: written, at: index)))
      .distinct { [$0.word, $0.part?.rawValue] }
  }

  private func phrases(over span: ClosedRange<Int>, bases: [Int: [Base]]) -> [Query] {
    let (first, last) = (words[span.lowerBound], words[span.upperBound])
    let range = first.range.lowerBound..<last.range.upperBound
    let written = text[range]
    var query = Query(
      written: written, word: lowercased(written), capitals: capitals(of: written, at: span.lowerBound), isPhrase: true)
    // C++ and e.g., but not the full stop of a sentence.
    let signs = text.scalars[range.upperBound...].prefix(3).prefix { "+#".unicodeScalars.contains($0) }
    let tail =
      signs.isEmpty && written.contains(".") && text.scalars.dropFirst(range.upperBound).first == "."
      ? "." : String(String.UnicodeScalarView(signs))
    let extended =
      tail.isEmpty
      ? [] : [Query(written: written + tail, word: query.word + tail, capitals: query.capitals, isPhrase: true)]
    guard span.count > 1, first.part != .grammar, last.part != .grammar, let firsts = bases[span.lowerBound],
      let lasts = bases[span.upperBound]
    else { return extended }
    let (head, rest) = (
      String(query.word.dropLast(lasts[0].word.count)), String(query.word.dropFirst(firsts[0].word.count))
    )
    query.bases = lasts.dropFirst().map { Base(word: head + $0.word, part: $0.part) }
    if language.hasSpaces {
      query.bases += firsts.dropFirst().map { Base(word: $0.word + rest, part: $0.part) }
      query.bases += firsts.dropFirst().prefix(2).flatMap { base in
        lasts.dropFirst().prefix(2).map { Base(word: base.word + rest.dropLast(lasts[0].word.count) + $0.word) }
      }
    } else {
      query.needsMainSpelling = Spelling.isKana(written) && katakana?.contains(range.lowerBound) != true
      query.isSurelyInflected = last.base != nil
      if last.base == nil && !query.needsMainSpelling { query.bases += grammar.lastBases(of: query.word) }
    }
    return extended + [query]
  }

  /// "steht … auf" is "aufstehen".
  private var separatedVerb: Query? {
    guard grammar.separatesPrefixes,
      let end = (pressed..<words.count).first(where: { $0 + 1 == words.count || !isJoined($0) }), end > pressed,
      case let prefix = text[words[end].range], grammar.prefixes.contains(prefix), case let verb = forms[0],
      verb.capitals != .some, !verb.isSmallWord, verb.likelyPart != .noun
    else { return nil }
    let bases = ([Base(word: verb.word)] + verb.bases + verb.lastBases).filter { $0.part == nil || $0.part == .verb }
    return Query(
      written: "\(verb.written) … \(prefix)", word: "", capitals: .none,
      bases: bases.map { Base(word: prefix + $0.word, part: .verb) }, isPhrase: true)
  }

  private func word(before index: Int) -> String? {
    index > 0 && isJoined(index - 1) ? lowercased(text[words[index - 1].range]) : nil
  }

  /// Whether a word and the next may be of one phrase: no comma, column or paragraph parts them.
  private func isJoined(_ index: Int) -> Bool {
    let gap = text[words[index].range.upperBound..<words[index + 1].range.lowerBound]
    guard language.hasSpaces else { return gap.isEmpty }
    let breaks = gap.count(where: \.isNewline)
    return gap.count < 2 && !",;:!?".contains(gap.first ?? " ") || breaks == 1 && gap.allSatisfy(\.isWhitespace)
      || gap == ". " && words[index].range.count < 3
  }

  private func capitals(of written: String, at index: Int) -> Spelling.Capitals {
    let capitals = Spelling.Capitals(of: written)
    let isFirst =
      language.hasSpaces && text.startsSentence(index) && !written.dropFirst().contains(where: \.isUppercase)
    return capitals == .some && isFirst ? .unknown : capitals
  }

  private func lowercased(_ text: String) -> String { Spelling.lowercased(Spelling.plain(text), in: language.tag) }
}
