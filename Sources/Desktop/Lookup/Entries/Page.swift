import PeekPopGLib
import PeekPopText

/// Turns marked-up text into lines of plain text, and those into an entry. Nothing in it is run or fetched.
struct Page {
  struct Element {
    let tag: String
    var classes = ""
    var address: String?
  }

  private enum Role {
    case meaning, item, example, pronunciation, grammar, headword
  }

  private static let unseen: Set = [
    "script", "style", "head", "title", "iframe", "object", "svg", "rref", "rt", "rp", "audio", "video",
  ]
  private static let blocks: Set = [
    "br", "p", "div", "ul", "ol", "dl", "dd", "dt", "tr", "table", "hr", "def", "h2", "h3", "h4", "h5", "details",
    "summary", "section",
  ]
  private static let rolesOfTags: [String: Role] = [
    "li": .item, "ex": .example, "blockquote": .example, "pos": .grammar, "gr": .grammar, "k": .headword,
    "h1": .headword,
    "transcription": .pronunciation,
  ]
  private static let rolesOfClasses: [Substring: Role] = [
    "example": .example, "examples": .example, "ex": .example, "eg": .example, "pos": .grammar, "pron": .pronunciation,
    "phon": .pronunciation, "phonetic": .pronunciation, "ipa": .pronunciation, "hw": .headword, "headword": .headword,
  ]
  private static let grammarLine = Pattern(
    #"^(?:n|v|vt|vi|adj|adv|prep|pron|conj|noun|verb|adjective|adverb|preposition|pronoun|conjunction)\.?$"#)
  private static let soundLine = Pattern(#"^(?:/[^/]{1,80}/|\[[^\]]{1,80}\])$"#)

  var pronunciation: String?
  private var lines: [(role: Role, text: String)] = []
  private var line = ""
  private var role = Role.meaning
  private var references: [String] = []

  mutating func add(text: String) { line += text }

  mutating func add(plain text: String) {
    for part in text.split(whereSeparator: \.isNewline) {
      line += part
      endLine()
    }
  }

  mutating func add(_ element: Element, content: (inout Page) -> Void) {
    guard !Self.unseen.contains(element.tag) else { return }
    let ofClass = element.classes.lowercased().split { !$0.isLetter }.lazy.compactMap { Self.rolesOfClasses[$0] }.first
    let inner = role == .example ? nil : ofClass ?? Self.rolesOfTags[element.tag]
    let (outer, isBlock) = (role, inner != nil || Self.blocks.contains(element.tag))
    if isBlock { endLine() }
    role = inner ?? role
    let (count, start) = (lines.count, line.utf8.count)
    content(&self)
    let address = element.address ?? ""
    if element.tag == "kref" || ["bword:", "entry:", "?query="].contains(where: address.hasPrefix), lines.count == count
    {
      references.append(String(decoding: line.utf8.dropFirst(start), as: UTF8.self).trimmed)
    }
    if element.tag == "td" || element.tag == "th" { line += " " }
    if isBlock { endLine() }
    if inner != nil { role = outer }
  }

  mutating func endLine() {
    let text = line.split(whereSeparator: \.isWhitespace).joined(separator: " ")
    line = ""
    guard !text.isEmpty else { return }
    lines.append((role, text))
    // Only the first line of an item has its number.
    if role == .item { role = .meaning }
  }

  mutating func entry(for headword: String) -> Entry {
    endLine()
    var entry = Entry([headword], sections: [Entry.Section()])
    entry.pronunciation = pronunciation
    entry.references = references.filter { !$0.isEmpty }
    for (index, (role, text)) in lines.enumerated() where role != .headword {
      let last = entry.sections.count - 1
      if index == 0 && lines.count > 1 && text.lowercased() == headword.lowercased() { continue }
      if role == .pronunciation || index < 2 && index + 1 < lines.count && Self.soundLine.first(in: text) != nil {
        entry.pronunciation = entry.pronunciation ?? text
      } else if role == .grammar || text.utf8.count < 16 && Self.grammarLine.first(in: text) != nil {
        if !entry.sections[last].senses.isEmpty { entry.sections.append(Entry.Section()) }
        entry.sections[entry.sections.count - 1].name(text)
      } else if role == .example, let sense = entry.sections[last].senses.indices.last {
        entry.sections[last].senses[sense].examples.append(text)
      } else {
        entry.sections[last].senses.append(
          PlainText.numbered(text) ?? Entry.Sense(meaning: text, isNumbered: role == .item))
      }
    }
    return entry
  }
}
