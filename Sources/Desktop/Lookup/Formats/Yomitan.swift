import PeekPopProtocol
import PeekPopText

/// A zip archive of JSON files. It cannot be read at random, so each term is its own place.
struct Yomitan: DictionaryFormat {
  static let ending = ".zip"
  static let otherEndings: [String] = []

  private let path: String

  init(stem: String) { path = stem + Self.ending }

  func list(_ take: (String, [UInt8]?) throws -> Void) throws -> Colophon {
    var colophon: Colophon?
    try ZipArchive.read(path) {
      $0 == "index.json" || $0.hasPrefix("term_bank_")
    } each: { name, bytes in
      let json: JSONValue
      do { json = try JSONValue(parsing: bytes.dropFirst(bytes.starts(with: byteOrderMark) ? 3 : 0)) } catch {
        throw Damage("its \(name) is \(error)")
      }
      if name == "index.json" {
        colophon = Colophon(
          title: json["title"].string, language: json["sourceLanguage"].string, target: json["targetLanguage"].string)
      }
      for term in json.array ?? [] {
        guard let fields = term.array, fields.count > 5, let headword = fields[0].string else { continue }
        let place = Array(term.text.utf8)
        guard place.count <= 4 * Limit.entryBytes else { continue }
        try take(headword, place)
        if let reading = fields[1].string, !reading.isEmpty, reading != headword { try take(reading, nil) }
      }
    }
    guard let colophon else { throw Damage("it has no index.json, so it is no Yomitan dictionary") }
    return colophon
  }

  func entries(at place: [UInt8], listedAs listed: String) -> [Entry] {
    guard let fields = (try? JSONValue(parsing: place))?.array, fields.count > 5, let headword = fields[0].string else {
      return []
    }
    var page = Page()
    var redirects: [Entry] = []
    // The first version has its meanings at the end of the row.
    for meaning in fields[5].array ?? Array(fields[5...]) {
      if let base = meaning.array?.first?.string { redirects.append(Entry(headword, standingFor: base)) }
      if let text = meaning.string ?? meaning["text"].string { page.add(plain: text) }
      add(meaning["content"], to: &page)
      page.endLine()
    }
    var entry = page.entry(for: headword)
    if let reading = fields[1].string, !reading.isEmpty, reading != headword {
      entry.spellings.append(reading)
      entry.pronunciation = reading
    }
    let tags = (fields[2].string ?? "").split(separator: " ").filter { Int($0) == nil }.joined(separator: ", ")
    if entry.sections.count == 1 && entry.sections[0].label == nil { entry.sections[0].name(tags) }
    entry.weight = fields[4].int ?? 0
    return [entry] + redirects
  }

  private func add(_ content: JSONValue, to page: inout Page) {
    if let text = content.string { return page.add(text: text) }
    for part in content.array ?? [] { add(part, to: &page) }
    guard let tag = content["tag"].string else { return }
    let element = Page.Element(
      tag: tag, classes: content["data"]["content"].string ?? "", address: content["href"].string)
    page.add(element) { add(content["content"], to: &$0) }
  }
}
