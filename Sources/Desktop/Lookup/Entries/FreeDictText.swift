import PeekPopGLib
import PeekPopText

/// Reads FreeDict's entries, which look like this:
///
///     headword /sound/ <grammar>
///     1. [field] a translation <grammar>, another
///              Note: on its use
///           "an example"  - its translation
///      see: {another headword}
enum FreeDictText {
  private static let sound = Pattern(#" /([^ /][^/]*)/(?=[ ,)]|$)"#)
  private static let grammar = Pattern(#"<([^<>]*)>\s*$"#)
  private static let tag = Pattern(#"<([^<>]*)>"#)
  private static let asides = Pattern(#" /[^ /][^/]*/(?=[ ,)]|$)|<[^<>]*>|\[[^\[\]]*\]|\((?:[^()]++|\([^()]*\))*\)"#)
  private static let markup = Pattern(#" ?<[^<>]*>|\{[^{}]*\}| \d+\.$|^\d+\.(?: |$)"#)
  private static let field = Pattern(#"\[([^\[\]]*)\]"#)
  /// JMdict's marks for the words that are common.
  private static let priority = Pattern(#"\[(?:ichi|news|spec|gai)1\]"#)
  /// JMdict's notes on use, which have run into their meanings.
  private static let usage = Pattern(
    "^Note: (?:word usually written using kana alone|abbreviation|(?:obscure|obsolete|poetical|jocular, humorous) term"
      + "|onomatopoeic or mimetic word|colloquialism|idiomatic expression|archaism|(?:manga )?slang|yojijukugo|derogatory"
      + #"|(?:honorific or respectful|polite|humble) \(\w+\) language|(?:familiar|children's|(?:fe)?male term or) language"#
      + "|vulgar expression or word|proverb|rare|sensitive)? *")
  private static let placeholders: Set<Substring> = ["etw", "jdn", "jdm", "sich", "sth", "sb"]

  /// "erzählen" for "etw. erzählen". Nil if there is nothing to leave out.
  static func withoutPlaceholders(_ headword: String) -> String? {
    guard headword.utf8.contains(32) else { return nil }
    let words = headword.split(separator: " ")
    let kept = words.filter { !$0.split(separator: "/").allSatisfy { placeholders.contains($0.prefix { $0 != "." }) } }
    return kept.count == 1 ? String(kept[0]) : nil
  }

  static func entry(_ lines: ArraySlice<String>, isJapanese: Bool) -> Entry {
    let head = lines.first ?? ""
    let whole = PlainText.unwrap([asides.replace(in: head)])
    // Japanese entries list their spellings and readings, each with a sound that is mostly noise.
    var entry = Entry(
      isJapanese ? whole.split(separator: ",").map(\.trimmed) : [whole] + [withoutPlaceholders(whole)].compactMap { $0 }
    )
    entry.pronunciation =
      isJapanese ? entry.spellings.first(where: Spelling.isKana) : sound.first(in: head).map { "/\($0[1])/" }
    if entry.pronunciation?.contains("(") == true { entry.pronunciation = nil }
    let label = grammar.first(in: head)?[1] ?? ""
    var section = Entry.Section()
    section.name(label)
    // Where the headword has no part of speech, its translation has.
    if label.isEmpty {
      section.part = tag.first(in: lines.dropFirst().first ?? "").flatMap { PartOfSpeech(label: $0[1]) }
    }
    var aside = ""
    for line in lines.dropFirst() {
      let text = isJapanese ? usage.replace(in: line.trimmed) : line.trimmed
      if let (key, value) = text.prefix(10).contains(":") ? text.cut(at: ": ") : nil,
        let last = section.senses.indices.last,
        ["see", "Note", "Synonym", "Synonyms", "Antonym", "Antonyms"].contains(key)
      {
        if key == "see" { entry.references += PlainText.references(in: value) }
        if key.hasPrefix("Syn") { section.senses[last].synonyms += PlainText.references(in: value) }
        if key.hasPrefix("Ant") { section.senses[last].opposites += PlainText.references(in: value) }
        if key == "Note" && section.senses[last].meaning.last != ")" { section.senses[last].meaning += " (\(value))" }
      } else if line.hasPrefix("  "), text.first == "\"", let last = section.senses.indices.last {
        section.senses[last].examples.append("“" + text.dropFirst().description.replacing("\"  - ", by: "” – "))
      } else if case let plain = PlainText.unwrap([field.replace(in: markup.replace(in: text), by: #"(\1)"#)]),
        !plain.isEmpty
      {
        if plain.first == "(" && asides.replace(in: plain).trimmed.isEmpty {
          if section.part == nil && section.senses.isEmpty { section.part = PartOfSpeech(label: plain) }
          aside = plain
        } else {
          section.senses.append(Entry.Sense(meaning: plain.replacing(" ,", by: ",")))
        }
      }
    }
    if section.senses.isEmpty && !aside.isEmpty { section.senses = [Entry.Sense(meaning: aside)] }
    entry.sections = [section]
    entry.isForm = (label == "pl" || label.isEmpty && section.part == nil) && !entry.references.isEmpty && !isJapanese
    // An entry that spells out the irregular forms is the word's main one.
    entry.weight =
      section.senses.reduce(0) { $0 + 2 * $1.examples.count } + entry.references.count / 2
      + (head.hasSuffix("<>) <v>") ? 40 : 0) + (priority.first(in: head) == nil ? 0 : 100)
    return entry
  }
}
