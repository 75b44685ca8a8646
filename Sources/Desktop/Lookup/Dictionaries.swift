import CGIO
import PeekPopGLib
import PeekPopModel
import PeekPopSystem

/// The dictd dictionaries that are installed, read from their files. It keeps nothing but their paths.
package final class Dictionaries: Sendable {
  /// `dictd` in each XDG data folder, the user's first.
  package static var standard: [String] { BaseFolder.data.searchPaths(for: "dictd") + ["/usr/share/dictd"] }

  /// Without their endings.
  private let paths: [String]

  package init(folders: [String] = standard) {
    var found: [String: String] = [:]
    for folder in folders {
      for file in (try? Files.names(in: folder)) ?? [] where file.hasSuffix(".index") {
        let name = String(file.dropLast(".index".count))
        let path = "\(folder)/\(name)"
        if found[name] == nil, Files.exists(path + ".dict.dz") || Files.exists(path + ".dict") { found[name] = path }
      }
    }
    // WordNet leads, as its entries are the ones that can be laid out well.
    paths = [found.removeValue(forKey: "wn")].compactMap { $0 } + found.sorted { $0.key < $1.key }.map(\.value)
  }

  package var isEmpty: Bool { paths.isEmpty }

  /// The first few meanings in the first dictionary that has the word, or all in every one. It reads the disk.
  package func card(for word: String, inFull: Bool) -> Card? {
    let spellings = Self.spellings(of: word)
    var articles: [Article] = []
    for path in paths where inFull || articles.isEmpty {
      guard let database = Database(path: path) else { continue }
      let entries = spellings.lazy.map { Self.entries(for: $0, in: database) }.first { !$0.isEmpty }
      if let entries { articles.append(Article(source: database.title, entries: entries)) }
    }
    return inFull ? Layout.full(articles) : articles.first.map(Layout.brief)
  }

  /// As it is written, then without a possessive ending, then both without accents.
  static func spellings(of word: String) -> [String] {
    guard (1...256).contains(word.utf8.count) else { return [] }
    let plain = normalized(word, G_NORMALIZE_ALL_COMPOSE).lowercased().map { $0 == "’" ? "'" : $0 }
    let owner = plain.suffix(2) == ["'", "s"] ? plain.dropLast(2) : plain.dropLast(plain.last == "'" ? 1 : 0)
    let written = [String(plain), String(owner)]
    let unaccented = written.map {
      String(normalized($0, G_NORMALIZE_ALL).unicodeScalars.filter { !(0x300...0x36F).contains($0.value) })
    }
    return (written + unaccented).reduce(into: []) { if !$1.isEmpty && !$0.contains($1) { $0.append($1) } }
  }

  private static func normalized(_ text: String, _ mode: GNormalizeMode) -> String {
    String(taking: g_utf8_normalize(text, -1, mode)) ?? text
  }

  /// The word's own entries, and those of the words that it is a form of.
  private static func entries(for word: String, in database: Database) -> [Entry] {
    var known: [String: [Entry]] = [:]
    func lookUp(_ headword: String) -> [Entry] {
      let entries = known[headword] ?? database.texts(for: headword).compactMap { Entry($0, headword: headword) }
      known[headword] = entries
      return entries
    }

    let own = lookUp(word)
    var bases: [Entry] = []
    var explained: Set<PartOfSpeech> = []
    for base in Inflection.bases(of: word, isHeadword: !own.isEmpty) where !explained.contains(base.part) {
      let entries = lookUp(base.word).compactMap { $0.narrowed(to: base.part) }
      if !entries.isEmpty { explained.insert(base.part) }
      bases += entries.filter { !bases.contains($0) }
    }
    // Nobody who points at "are" means the unit of area.
    return Inflection.isAuxiliary(word) && own.allSatisfy(\.isWordNet) ? bases + own : own + bases
  }
}
