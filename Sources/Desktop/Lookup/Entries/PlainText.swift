import PeekPopGLib
import PeekPopText

/// Reads entries that are laid out for a terminal.
enum PlainText {
  /// A shorter line was ended on purpose.
  private static let shortestWrappedLine = 52
  private static let number = Pattern(#"^\d{1,2}[.)°] +(?=\S)"#)
  private static let field = Pattern(#"^(\d+\. )?<([\w ,/-]+)>"#)
  private static let reference = Pattern(#"\{([^{}(]{1,60})\}"#)

  static func entry(_ lines: ArraySlice<String>, listedAs listed: String) -> Entry {
    // Most entries begin with the headword, which has its capitals and its punctuation there.
    let opening = lines.first?.trimmed ?? ""
    let isHeadword = lines.count > 1 && Spelling.letters(of: opening) == Spelling.letters(of: listed)
    var paragraphs: [[String]] = []
    var isWrapped = false
    for line in lines.dropFirst(isHeadword ? 1 : 0) {
      if isWrapped && !line.trimmed.isEmpty && numbered(line.trimmed) == nil {
        paragraphs[paragraphs.count - 1].append(line)
      } else {
        paragraphs.append([line])
      }
      isWrapped = line.count >= shortestWrappedLine
    }
    let texts = paragraphs.map(unwrap)
    let senses = texts.map { field.replace(in: $0, by: #"\1(\2)"#).filter { $0 != "{" && $0 != "}" } }.filter {
      !$0.isEmpty
    }.map {
      numbered($0) ?? Entry.Sense(meaning: $0, isNumbered: false)
    }
    var entry = Entry([isHeadword ? opening : listed], sections: [Entry.Section(senses: senses)])
    entry.references = texts.flatMap(references)
    entry.isCaseless = !isHeadword
    entry.lacksPunctuation = !isHeadword
    return entry
  }

  static func numbered(_ text: String) -> Entry.Sense? {
    guard text.first?.isNumber == true, let match = number.first(in: text) else { return nil }
    return Entry.Sense(meaning: String(decoding: text.utf8.dropFirst(match.range.count), as: UTF8.self))
  }

  /// Braces mark the headwords of other entries.
  static func references(in text: String) -> [String] { reference.matches(in: text).map { $0[1] } }

  /// Joins lines that were wrapped at a space or after a hyphen.
  static func unwrap(_ lines: some Sequence<String>) -> String {
    var text: [UInt8] = []
    for line in lines {
      var needsSpace =
        !text.isEmpty && (text.last != UInt8(ascii: "-") || [32, 45].contains(text.dropLast().last ?? 32))
      let start = text.count
      for byte in line.utf8 {
        if byte != 32 && needsSpace { text.append(32) }
        if byte != 32 { text.append(byte) }
        needsSpace = byte == 32 && (needsSpace || text.count > start)
      }
    }
    return String(decoding: text, as: UTF8.self)
  }
}
