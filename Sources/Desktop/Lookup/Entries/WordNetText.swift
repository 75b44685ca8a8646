import PeekPopText

/// Reads dict-wn's entries, whose senses look like this:
///
///     n 1: a meaning; "an example"- Its Author; "another" [syn: {one},
///          {two(a)}] [ant: {three}]
enum WordNetText {
  private static let parts: [String: PartOfSpeech] = ["n": .noun, "v": .verb, "adj": .adjective, "adv": .adverb]
  private static let indent = "    "

  /// One for each way to write the headword's capitals. Nil for a text of another shape.
  static func entries(_ lines: ArraySlice<String>) -> [Entry]? {
    let headword = lines.first?.trimmed ?? ""
    let lower = headword.lowercased()
    var senses: [(part: PartOfSpeech, spelling: String?, sense: Entry.Sense)] = []
    var rest = lines.dropFirst().filter { !$0.isEmpty }[...]
    while let first = rest.popFirst() {
      let continued = rest.prefix { $0.hasPrefix(indent + " ") }
      rest.removeFirst(continued.count)
      guard first.hasPrefix(indent), let (label, text) = PlainText.unwrap([first] + continued).cut(at: ": ") else {
        return nil
      }
      let words = label.pieces(between: " ")
      guard let part = words.count == 2 ? parts[words[0]] : senses.last?.part, words.last.flatMap({ Int($0) }) != nil
      else { return nil }
      var sense = sense(text)
      let own = sense.synonyms.filter { $0.utf8.count == lower.utf8.count && $0.lowercased() == lower }
      sense.synonyms.removeAll(where: own.contains)
      senses.append((part, own.max(), sense))
    }
    // Only a sense with synonyms tells its capitals. The headword has those of any one sense.
    let usual = senses.contains { $0.spelling == lower || $0.part == .verb } ? lower : headword
    let entries = senses.map { $0.spelling ?? usual }.distinct { $0 }.map { spelling in
      let own = senses.filter { $0.spelling ?? usual == spelling }
      var entry = Entry(
        [spelling],
        sections: own.map(\.part).distinct { $0 }.map { part in
          Entry.Section(part: part, senses: own.filter { $0.part == part }.map(\.sense))
        })
      (entry.weight, entry.lacksSmallWords) = (own.count, true)
      return entry
    }
    return entries.isEmpty ? nil : entries
  }

  private static func sense(_ text: String) -> Entry.Sense {
    let (rest, opposites) = text.cut(at: " [ant: ") ?? (text, "")
    let (gloss, synonyms) = rest.cut(at: " [syn: ") ?? (rest, "")
    // An example is now and then set off by other punctuation.
    let pieces = [": \"", ", \"", ";\""].reduce(gloss) { $0.replacing($1, by: "; \"") }.pieces(between: "; \"")
    return Entry.Sense(
      meaning: curled(pieces[0]), examples: pieces.dropFirst().map(example), synonyms: words(in: synonyms),
      opposites: words(in: opposites))
  }

  private static func example(_ text: String) -> String {
    if text.utf8.last == UInt8(ascii: "\"") { return "“\(curled(String(text.dropLast())))”" }
    guard let close = text.lastIndex(of: "\"") else { return "“\(curled(text))”" }
    let after = text[close...].dropFirst().trimmed
    let rest = after.drop { "-; ".contains($0) }
    let tail = rest.contains(where: \.isLetter) ? (after.hasPrefix("-") ? "— " : "") + rest : ""
    return "“\(curled(String(text[..<close])))”" + (tail.isEmpty ? "" : " " + curled(tail))
  }

  /// Without the marks, such as "(p)", that say where an adjective may stand.
  private static func words(in list: String) -> [String] {
    list.pieces(between: "{").dropFirst().map { word in
      String(decoding: word.utf8.prefix { $0 != UInt8(ascii: "}") && $0 != UInt8(ascii: "(") }, as: UTF8.self).trimmed
    }
  }

  /// WordNet quotes `like this', and has two hyphens for a dash.
  private static func curled(_ text: String) -> String {
    text.trimmed.replacing("--", by: "—").replacing("`", by: "‘").replacing("'", by: "’")
  }
}
