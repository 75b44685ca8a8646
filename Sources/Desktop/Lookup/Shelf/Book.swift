import PeekPopText

/// One dictionary, open, with its index.
final class Book {
  let file: DictionaryFile
  let title: String
  /// Of its headwords and of its meanings, where that is known.
  let language: String?
  let target: String?
  let count: Int

  private let format: any DictionaryFormat
  private let index: Index
  /// One look-up asks for a word several times.
  private var read: [String: [Entry]] = [:]

  init(_ file: DictionaryFile, index: Index) throws(Damage) {
    let facts = try index.facts()
    if let cause = facts["damage"] { throw Damage(cause) }
    format = try file.format.init(stem: file.stem)
    (self.file, self.index) = (file, index)
    title =
      String(
        (facts["title"].flatMap { $0.isEmpty ? nil : $0 } ?? String(file.name.dropLast(file.format.ending.count)))
          .unicodeScalars.prefix(100)
      ).printable
    (language, target, count) = (facts["language"], facts["target"], facts["count"].flatMap { Int($0) } ?? 0)
  }

  func lists(_ key: String) -> Bool { index.lists(key) }

  func entries(under key: String) -> [Entry] {
    guard !key.isEmpty else { return [] }
    if let entries = read[key] { return entries }
    let entries = index.places(under: key).distinct { $0.place + Array($0.headword.lowercased().utf8) }.flatMap {
      format.entries(at: $0.place, listedAs: $0.headword)
    }
    read[key] = entries
    return entries
  }

  func endLookUp() { read = [:] }

  /// The headwords that one slip of a finger would explain. Few slip at the first letter.
  func headwords(near word: String) -> [String] {
    let key = Spelling.letters(of: word)
    guard (4...32).contains(key.count) else { return [] }
    let letters = Array(key)
    let starts = [String(key.prefix(2)), String([letters[0], letters[2]])].distinct { $0 }
    let near = starts.flatMap { index.keys(from: $0, near: key.utf8.count) }.filter { other in
      // One slip leaves the start or the end as it is.
      (other.utf8.prefix(3).elementsEqual(key.utf8.prefix(3)) || other.utf8.last == key.utf8.last)
        && abs(other.count - letters.count) < 2 && editDistance(letters, Array(other)) <= 1
    }
    return near.prefix(6).compactMap { key in
      entries(under: key).lazy.flatMap { entry in entry.spellings.map { entry.isCaseless ? $0.lowercased() : $0 } }
        .first { Spelling.letters(of: $0) == key }
    }
  }
}
