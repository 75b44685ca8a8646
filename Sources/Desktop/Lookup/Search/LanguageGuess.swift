import PeekPopLookup
import PeekPopModel
import PeekPopSystem
import PeekPopUnicode

/// The language of a word: by the app's tag, else by its sentence, else by the locale and the reader's order.
struct LanguageGuess {
  private static let reach = 12
  /// Of a word that a language's dictionaries list, beside 1 for one of its small words.
  private static let worthOfListedWord = 0.6
  /// A single letter may be anything.
  private static let worthOfLetter = 0.25
  /// Pages often carry the tag of their site, not of their text. A sentence that is this sure overrules it.
  private static let sureLead = 3.0

  let text: PressedText
  let passage: Passage
  /// In the reader's order.
  let books: [Book]

  /// The likeliest first. There are several only where the text does not tell.
  var languages: [Language] {
    let script = text.scalars[text.words[text.pressed]].lazy.compactMap { ICU.shared?.script(of: $0) }.first ?? "Latn"
    let installed = books.compactMap(\.language).distinct { $0 }.map(Language.named)
    var candidates = (installed + Language.all).filter { $0.scripts.contains(script) || $0.scripts.all.isEmpty }
      .distinct(by: \.tag)
    // Kana are Japanese, and a whole sentence without them is Chinese.
    if script == "Hani", text.scalars.contains(where: { ICU.shared?.script(of: $0) == "Hira" }) {
      candidates.removeAll { $0.tag == "zh" }
    } else if script == "Hani", text.scalars.count(where: \.properties.isIdeographic) > 11 {
      candidates.removeAll { $0.tag == "ja" }
    }
    let words = nearbyWords().distinct { $0 }
    var scores = candidates.map { language in
      words.filter(language.smallWords.contains).reduce(0) { $0 + ($1.count == 1 ? Self.worthOfLetter : 1) }
    }
    if let tag = passage.language.flatMap({ ICU.shared?.language(ofTag: $0) }).map(Language.named),
      tag.scripts.contains(script) || tag.scripts.all.isEmpty
    {
      let own = candidates.firstIndex { $0.tag == tag.tag }.map { scores[$0] } ?? 0
      if tag.smallWords.all.isEmpty || scores.max() ?? 0 < own + Self.sureLead { return [tag] }
    }
    let ranked = scores.sorted(by: >) + [0, 0]
    if ranked[0] < ranked[1] + Self.sureLead {
      let keys = words.filter { word in word.count > 1 && !candidates.contains { $0.smallWords.contains(word) } }.map(
        Spelling.letters)
      for (index, language) in candidates.enumerated() {
        let own = books.filter { $0.language == language.tag }
        scores[index] += Self.worthOfListedWord * Double(keys.count { key in own.contains { $0.lists(key) } })
      }
    }
    let best = scores.max() ?? 0
    let leaders = zip(candidates, scores).filter { $1 > best - 0.3 }.map(\.0)
    let served = leaders.filter { language in installed.contains { $0.tag == language.tag } }
    let chosen = served.isEmpty ? leaders : served
    let own = chosen.filter { $0.tag == readersLanguage }
    let ordered = own + chosen.filter { $0.tag != readersLanguage }
    return served.isEmpty ? [ordered.first ?? Language.named("und")] : ordered
  }

  /// In lower case, and an elided one apart from the next. A capital inside a sentence makes a name of "Los" or "Die".
  private func nearbyWords() -> [String] {
    let sentence = Set(passage.sentence.split { !$0.isLetter }.map { $0.prefix(3) })
    let range = max(text.pressed - Self.reach, 0)..<min(text.pressed + Self.reach + 1, text.words.count)
    return range.flatMap { index -> [String] in
      let word = Spelling.plain(text[text.words[index]])
      let isName = Spelling.Capitals(of: word) == .some && word != "I" && !text.startsSentence(index)
      let lower = word.lowercased()
      guard sentence.count < 6 || sentence.contains(word.prefix(while: \.isLetter).prefix(3)) else { return [] }
      if isName && Language.all.contains(where: { $0.smallWords.contains(lower) }) { return [] }
      return lower.cut(at: "'").map { [$0 + "'", $1.count > 2 ? $1 : $0, lower] } ?? [lower]
    }
  }
}

extension PressedText {
  func startsSentence(_ word: Int) -> Bool {
    word == 0
      || scalars[words[word - 1].upperBound..<words[word].lowerBound].contains {
        $0.properties.isSentenceTerminal || "\n:„“«\"".unicodeScalars.contains($0)
      }
  }
}

extension Sequence {
  func distinct<Key: Hashable>(by key: (Element) -> Key) -> [Element] {
    var seen: Set<Key> = []
    return filter { seen.insert(key($0)).inserted }
  }
}
