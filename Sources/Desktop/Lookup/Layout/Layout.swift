import PeekPopModel

/// Sets entries as cards.
enum Layout {
  private typealias Part = (headword: String, section: Entry.Section)

  /// How many senses each section of a brief card gets, by the number of sections.
  private static let shares = [[3], [2, 2], [2, 1, 1]]
  /// Other dictionaries spend paragraphs on pronunciation and grammar.
  private static let plainShare = 5
  private static let longestBriefText = 240

  /// What can be read while a finger is pressing.
  static func brief(_ article: Article) -> Card {
    let title = article.entries[0].headword
    var parts = parts(of: article)
    // The word that this one is a form of always gets a place.
    if let base = parts.firstIndex(where: { $0.headword != title }), base >= shares.count {
      parts.swapAt(base, shares.count - 1)
    }
    var paragraphs: [Card.Paragraph] = []
    for (part, share) in zip(parts, shares[min(parts.count, shares.count) - 1]) {
      paragraphs += heading(of: part, under: title)
      for (index, sense) in part.section.senses.prefix(part.section.part == nil ? plainShare : share).enumerated() {
        paragraphs.append(meaning(of: sense))
        if index == 0, let example = sense.examples.first { paragraphs.append(Card.Paragraph(.example, example)) }
      }
    }
    paragraphs.append(Card.Paragraph(.note, article.source))
    let shown = parts.prefix(shares.count).map(\.headword)
    return Card(
      .word, title: title, paragraphs: paragraphs.map { shortened($0, to: longestBriefText) },
      headwords: distinct(shown))
  }

  static func full(_ articles: [Article]) -> Card? {
    guard let title = articles.first?.entries[0].headword else { return nil }
    var paragraphs: [Card.Paragraph] = []
    for article in articles {
      // Entries without parts of speech would run on from the dictionary before.
      let needsHeading = !paragraphs.isEmpty && !article.entries[0].isWordNet
      if needsHeading { paragraphs.append(Card.Paragraph(.heading, article.source)) }
      for part in parts(of: article) {
        paragraphs += heading(of: part, under: title)
        paragraphs += part.section.senses.flatMap { [meaning(of: $0)] + details(of: $0) }
      }
      if !needsHeading { paragraphs.append(Card.Paragraph(.note, article.source)) }
    }
    return Card(
      .word, title: title, paragraphs: paragraphs, headwords: distinct(articles.flatMap(\.entries).map(\.headword)))
  }

  private static func distinct(_ words: [String]) -> [String] {
    words.reduce(into: []) { if !$0.contains($1) { $0.append($1) } }
  }

  /// A bilingual dictionary has many short entries for one headword. They are joined, without what they repeat.
  private static func parts(of article: Article) -> [Part] {
    let parts = article.entries.flatMap { entry in entry.sections.map { Part(entry.headword, $0) } }
    guard !article.entries[0].isWordNet else { return parts }
    var seen: Set<String> = []
    let senses = parts.flatMap(\.section.senses).filter { seen.insert($0.meaning).inserted }
    return [(parts[0].headword, Entry.Section(senses: senses))]
  }

  private static func heading(of part: Part, under title: String) -> [Card.Paragraph] {
    let isTitle = part.headword.lowercased() == title.lowercased()
    let words = [isTitle ? nil : part.headword, part.section.part?.rawValue].compactMap { $0 }
    return words.isEmpty ? [] : [Card.Paragraph(.heading, words.joined(separator: " · "))]
  }

  private static func meaning(of sense: Entry.Sense) -> Card.Paragraph {
    Card.Paragraph(.body, sense.meaning, label: sense.number)
  }

  private static func details(of sense: Entry.Sense) -> [Card.Paragraph] {
    let related = [("Similar", sense.synonyms), ("Opposite", sense.opposites)].filter { !$0.1.isEmpty }
    return (sense.examples + related.map { "\($0): \($1.joined(separator: ", "))" }).map {
      Card.Paragraph(.example, $0)
    }
  }

  private static func shortened(_ paragraph: Card.Paragraph, to limit: Int) -> Card.Paragraph {
    guard paragraph.text.count > limit else { return paragraph }
    let start = paragraph.text.prefix(limit)
    return Card.Paragraph(
      paragraph.style, start[..<(start.lastIndex(of: " ") ?? start.endIndex)] + "…", label: paragraph.label)
  }
}
