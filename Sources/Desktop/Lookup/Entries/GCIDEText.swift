import PeekPopGLib
import PeekPopText

/// Reads the entries of Webster's dictionary of 1913, which look like this:
///
///     Word \Word\ (sound), n. [Its history.]
///        1. A meaning.
///           [1913 Webster]
///
///                 A quotation.        --Its Author.
///
///        {A phrase}, its meaning.
enum GCIDEText {
  private static let spelling = Pattern(#"(?:^|, )([^\\,\n]+?) \\[^\\]*\\"#)
  private static let source = Pattern(
    #"\[(?:1913 Webster|Webster 1913|WordNet|PJC|Century|RDH|AS\]|[+ ]*PJC)[^\[\]]*\]?"#)
  private static let brackets = Pattern(#"(?<=\s)(\[(?:[^\[\]]++|(?1))*\])"#)
  private static let sound = Pattern(#"\\[^\\]*\\(?:\s*(\((?:[^()]++|(?1))*\)))?"#)
  private static let accent = Pattern(
    #"\[[=^~"'`.*,-]{1,2}([A-Za-z]{1,2})\]|\[([A-Za-z]{1,2})[=^~.,_]\]|\[([aeiou])(?:mac|dot|dd|um)\]|(?<=\w)\[(ae|oe)\]"#
  )
  private static let obsolete = Pattern(#"\[Obs\.|an obs\. form"#)
  private static let author = Pattern(#" --(?=[A-Z])"#)

  /// Nil for a text of another shape. The index also leads to entries that only mention the word.
  static func entries(_ lines: ArraySlice<String>, listedAs listed: String) -> [Entry]? {
    guard spelling.first(in: lines.first ?? "")?.range.lowerBound == 0 else { return nil }
    let paragraphs = paragraphs(in: lines)
    let head = paragraphs[0].joined(separator: "\n")
    var entry = Entry(spelling.matches(in: head).map { $0[1].trimmed })
    entry.isCaseless = true
    guard entry.spellings.contains(where: { Spelling.letters(of: $0) == Spelling.letters(of: listed) }) else {
      let phrase = paragraphs.lazy.map(PlainText.unwrap).first { $0.lowercased().hasPrefix("{\(listed.lowercased())}") }
      guard let meaning = phrase?.drop(while: { $0 != "}" }).drop(while: { !$0.isLetter && $0 != "(" }),
        !meaning.isEmpty
      else { return [] }
      (entry.spellings, entry.sections) = (
        [listed], [Entry.Section(senses: [Entry.Sense(meaning: plain(String(meaning)))])]
      )
      return [entry]
    }
    let bare = brackets.replace(in: sound.replace(in: source.replace(in: head))).split(separator: "\n").map(String.init)
    let grammar = (bare.first ?? "").cut(at: ",")?.1.trimmed ?? ""
    // Where the sound fills its line, the part of speech has the next.
    let label = grammar.isEmpty ? bare.dropFirst().first?.trimmed ?? "" : grammar
    var section = Entry.Section()
    section.name(plain(label))
    let opening = plain(PlainText.unwrap(bare.dropFirst(grammar.isEmpty ? 2 : 1)))
    let hasNumbers = paragraphs.contains { PlainText.numbered($0[0].trimmed) != nil }
    if !hasNumbers && opening.contains(where: \.isLetter) { section.senses.append(Entry.Sense(meaning: opening)) }
    for paragraph in paragraphs.dropFirst() {
      let text = plain(PlainText.unwrap(paragraph))
      if let sense = PlainText.numbered(text) {
        section.senses.append(sense)
      } else if paragraph[0].hasPrefix(String(repeating: " ", count: 9)), !text.isEmpty,
        let last = section.senses.indices.last
      {
        section.senses[last].examples.append(text)
      } else if paragraph[0].trimmed.hasPrefix("{"), let phrase = PlainText.references(in: paragraph[0]).first {
        entry.references.append(phrase)
      }
    }
    if section.senses.isEmpty { section = Entry.Section(senses: [Entry.Sense(meaning: plain(PlainText.unwrap(bare)))]) }
    entry.references = PlainText.references(in: bare.joined(separator: " ")) + entry.references
    let isObsolete = section.senses.map { obsolete.first(in: $0.meaning) != nil }
    section.senses = zip(section.senses, isObsolete).sorted { !$0.1 && $1.1 }.map(\.0)
    entry.sections = [section]
    entry.isObsolete = section.senses.count == 1 && paragraphs.joined().contains { obsolete.first(in: $0) != nil }
    entry.weight = lines.count
    return [entry]
  }

  /// There is at least one.
  private static func paragraphs(in lines: ArraySlice<String>) -> [[String]] {
    var paragraphs: [[String]] = []
    var isOpen = false
    for line in lines {
      let isBlank = line.utf8.allSatisfy { $0 == 32 }
      let isNumbered =
        line.hasPrefix("   ") && line.utf8.dropFirst(3).first != 32 && PlainText.numbered(line.trimmed) != nil
      if !isBlank && isOpen && !isNumbered {
        paragraphs[paragraphs.count - 1].append(line)
      } else if !isBlank {
        paragraphs.append([line])
      }
      isOpen = !isBlank
    }
    return paragraphs
  }

  private static func plain(_ text: String) -> String {
    let letters = accent.replace(in: source.replace(in: text), by: #"\1\2\3\4"#).replacing("[deg]", by: "°")
    let bytes = author.replace(in: letters, by: " — ").replacing("--", by: "—").utf8.filter { !"{}".utf8.contains($0) }
    return PlainText.unwrap([String(decoding: bytes, as: UTF8.self)])
  }
}
