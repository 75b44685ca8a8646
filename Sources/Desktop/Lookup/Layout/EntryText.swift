import PeekPopText

/// Reads dict-wn's entries, whose senses look like this:
///
///     n 1: a meaning; "an example"- Its Author; "another" [syn: {one},
///          {two(a)}] [ant: {three}]
enum WordNetText {
  private static let parts: [Substring: PartOfSpeech] = ["n": .noun, "v": .verb, "adj": .adjective, "adv": .adverb]
  private static let indent = "    "

  /// Nil for a text of another shape.
  static func sections(in lines: ArraySlice<Substring>, headword: String) -> [Entry.Section]? {
    var sections: [Entry.Section] = []
    var rest = lines.filter { !$0.isEmpty }[...]
    while let first = rest.popFirst() {
      let continued = rest.prefix { $0.hasPrefix(indent + " ") }
      rest.removeFirst(continued.count)
      guard first.hasPrefix(indent), let (label, text) = unwrap([first] + continued).cut(at: ": ") else { return nil }
      let words = label.split(separator: " ")
      if words.count == 2, let part = parts[words[0]] { sections.append(Entry.Section(part: part, senses: [])) }
      guard !sections.isEmpty, let number = words.last, Int(number) != nil else { return nil }
      sections[sections.count - 1].senses.append(sense(text, number: String(number), headword: headword))
    }
    return sections.isEmpty ? nil : sections
  }

  private static func sense(_ text: String, number: String, headword: String) -> Entry.Sense {
    let (rest, opposites) = text.cut(at: " [ant: ") ?? (text, "")
    let (gloss, synonyms) = rest.cut(at: " [syn: ") ?? (rest, "")
    // An example is now and then set off by other punctuation.
    let pieces = [": \"", ", \"", ";\""].reduce(gloss) { $0.replacing($1, by: "; \"") }.pieces(between: "; \"")
    return Entry.Sense(
      number: number, meaning: curled(pieces[0]), examples: pieces.dropFirst().map(example),
      synonyms: words(in: synonyms).filter { $0.lowercased() != headword }, opposites: words(in: opposites))
  }

  private static func example(_ text: String) -> String {
    guard let close = text.lastIndex(of: "\"") else { return "“\(curled(text))”" }
    let after = text[close...].dropFirst().trimmed
    let rest = after.drop { "-; ".contains($0) }
    let tail = rest.contains(where: \.isLetter) ? (after.hasPrefix("-") ? "— " : "") + rest : ""
    return "“\(curled(String(text[..<close])))”" + (tail.isEmpty ? "" : " " + curled(tail))
  }

  /// Without the marks, such as "(p)", that say where an adjective may stand.
  private static func words(in list: String) -> [String] {
    list.split(separator: "{").map { $0.prefix { $0 != "}" && $0 != "(" }.trimmed }
  }

  /// WordNet quotes `like this', and has two hyphens for a dash.
  private static func curled(_ text: String) -> String {
    text.trimmed.replacing("--", by: "—").replacing("`", by: "‘").replacing("'", by: "’")
  }
}

/// Reads the entries of any other dictionary, which are laid out for a terminal.
enum PlainText {
  /// A shorter line was ended on purpose.
  private static let shortestWrappedLine = 52

  static func senses(in lines: ArraySlice<Substring>) -> [Entry.Sense] {
    var paragraphs: [[Substring]] = []
    var isWrapped = false
    for line in lines {
      if isWrapped && !line.trimmed.isEmpty && numbered(line.trimmed) == nil {
        paragraphs[paragraphs.count - 1].append(line)
      } else {
        paragraphs.append([line])
      }
      isWrapped = line.count >= shortestWrappedLine
    }
    // Braces mark references to other entries.
    return paragraphs.map { unwrap($0).filter { $0 != "{" && $0 != "}" } }.filter { !$0.isEmpty }.map {
      numbered($0) ?? Entry.Sense(meaning: $0)
    }
  }

  private static func numbered(_ text: String) -> Entry.Sense? {
    let number = text.prefix(2).prefix(while: \.isNumber)
    let rest = text.dropFirst(number.count)
    guard !number.isEmpty, rest.hasPrefix(". ") else { return nil }
    return Entry.Sense(number: String(number), meaning: rest.dropFirst(2).trimmed)
  }
}

/// Joins lines that were wrapped at a space or after a hyphen.
private func unwrap(_ lines: [Substring]) -> String {
  lines.reduce(into: "") { text, line in
    let endsInHyphen = text.last == "-" && text.dropLast().last?.isWhitespace == false
    if !text.isEmpty && !endsInHyphen { text += " " }
    text += line.split(separator: " ").joined(separator: " ")
  }
}

extension String {
  /// What is before and after the first `separator`.
  func cut(at separator: String) -> (String, String)? {
    let pieces = pieces(between: separator)
    return pieces.count > 1 ? (pieces[0], pieces.dropFirst().joined(separator: separator)) : nil
  }

  func replacing(_ old: String, by new: String) -> String { pieces(between: old).joined(separator: new) }

  func pieces(between separator: String) -> [String] {
    guard let initial = separator.utf8.first, utf8.contains(initial) else { return [self] }
    let bytes = Array(utf8)
    let wanted = Array(separator.utf8)
    var pieces: [String] = []
    var start = 0
    for index in bytes.indices
    where bytes[index] == initial && index >= start && bytes[index...].starts(with: wanted) {
      pieces.append(String(decoding: bytes[start..<index], as: UTF8.self))
      start = index + wanted.count
    }
    return pieces + [String(decoding: bytes[start...], as: UTF8.self)]
  }
}
