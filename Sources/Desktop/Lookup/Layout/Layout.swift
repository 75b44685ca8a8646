import PeekPopModel
import PeekPopSystem
import PeekPopUnicode

/// Sets articles as cards.
enum Layout {
  private typealias Part = (match: Match, section: Entry.Section)

  /// How many senses each part of a brief card gets, by the number of parts.
  private static let shares = [[4], [3, 2], [2, 1, 1]]
  /// A translation is short, so more of them fit.
  private static let shortSense = 60
  private static let longestBriefText = 240
  private static let mostExamples = 3
  private static let mostReferences = 12

  /// What can be read at a glance. Each query and each headword gets a place before any gets a second.
  static func brief(_ articles: [Article]) -> Card {
    let leading = articles.distinct(by: \.query.written)
    let all = leading.enumerated().flatMap { number, article in
      article.matches.enumerated().flatMap { place, match in
        parts(of: gist(of: match, for: article.query)).enumerated().map {
          (part: $1, rank: $0 > 0 ? 2 + $0 : place > 0 ? 1 : 0, number: number)
        }
      }
    }
    let chosen = all.indices.sorted { all[$0].rank < all[$1].rank }.prefix(shares.count).sorted().map { all[$0] }
    var card = header(of: articles[0])
    for (entry, share) in zip(chosen, shares[chosen.count - 1]) {
      let senses = entry.part.section.senses
      let isTerse = senses.prefix(2 * share).allSatisfy { $0.meaning.count < shortSense } || !senses[0].isNumbered
      card.paragraphs += heading(of: entry.part, under: card.title)
      for (index, paragraph) in meanings(Array(senses.prefix(isTerse ? share + 2 : share))).enumerated() {
        card.paragraphs.append(paragraph)
        if index == 0, let example = senses[0].examples.first { card.paragraphs.append(.init(.example, example)) }
      }
    }
    card.paragraphs += chosen.map { leading[$0.number].source }.distinct { $0 }.map { .init(.note, $0) }
    card.paragraphs = card.paragraphs.map(shortened)
    card.headwords = chosen.map(\.part.match.headword).distinct { $0 }
    return directed(card)
  }

  /// The cards that a pan reaches after the first: each further headword and dictionary by itself.
  static func page(_ number: Int, of articles: [Article]) -> Card {
    let single = articles.flatMap { article in
      article.matches.map { Article(source: article.source, query: article.query, matches: [$0]) }
    }
    var card = brief([single[min(number, single.count - 1)]])
    card.pageCount = single.count
    return card
  }

  static func full(_ articles: [Article]) -> Card {
    var card = header(of: articles[0])
    for article in articles {
      card.paragraphs.append(.init(.note, article.source))
      for match in article.matches {
        for part in parts(of: match) {
          card.paragraphs += heading(of: part, under: card.title)
          card.paragraphs += zip(meanings(part.section.senses), part.section.senses).flatMap { [$0] + details(of: $1) }
        }
        card.paragraphs += references(
          localized("See also"), match.entries.flatMap(\.references).filter { $0 != match.headword })
      }
    }
    card.headwords = articles.flatMap(\.matches).map(\.headword).distinct { $0 }
    return directed(card)
  }

  static func references(_ name: String, _ words: [String]) -> [Card.Paragraph] {
    let words = words.distinct { $0 }.prefix(mostReferences)
    return words.isEmpty ? [] : [.init(references: Array(words), named: name)]
  }

  /// Nobody who presses on "or" means gold.
  private static func gist(of match: Match, for query: Query) -> Match {
    var gist = match
    gist.entries =
      [match.entries[0]]
      + match.entries.dropFirst().filter { entry in
        !entry.isObsolete && !(query.isSmallWord && entry.sections.contains { $0.part == .noun })
      }
    return gist
  }

  /// The title, and below it the way from the word to its headword, and its sound.
  private static func header(of article: Article) -> Card {
    let match = article.matches[0]
    let way = match.base.map { _ in
      "\(article.query.written.split(whereSeparator: \.isWhitespace).joined(separator: " ")) → \(match.headword)"
    }
    let sound = match.entries[0].pronunciation.flatMap {
      Spelling.isKana($0) && Spelling.isKana(match.headword) ? nil : $0
    }
    let line = [way, sound].compactMap { $0 }.joined(separator: "   ")
    return Card(.word, title: match.headword, subtitle: line.isEmpty ? nil : line)
  }

  /// A bilingual dictionary has many short entries for one headword. They are joined, without what they repeat.
  private static func parts(of match: Match) -> [Part] {
    var sections: [Entry.Section] = []
    for section in match.entries.flatMap(\.sections) where !section.senses.isEmpty {
      if let index = sections.firstIndex(where: { $0.part == section.part && $0.label == section.label }) {
        sections[index].senses += section.senses
      } else {
        sections.append(section)
      }
    }
    return sections.map {
      (match, Entry.Section(part: $0.part, label: $0.label, senses: $0.senses.distinct(by: \.meaning)))
    }
  }

  private static func heading(of part: Part, under title: String?) -> [Card.Paragraph] {
    let name: String? =
      switch part.section.part {
      case .noun: localized("noun")
      case .verb: localized("verb")
      case .adjective: localized("adjective")
      case .adverb: localized("adverb")
      case .grammar, nil: nil
      }
    let words = [part.match.headword == title ? nil : part.match.headword, name, part.section.label].compactMap { $0 }
    return words.isEmpty ? [] : [.init(.heading, words.joined(separator: " · "))]
  }

  private static func meanings(_ senses: [Entry.Sense]) -> [Card.Paragraph] {
    let hasSeveral = senses.count(where: \.isNumbered) > 1
    var number = 0
    return senses.map { sense in
      if sense.isNumbered { number += 1 }
      return .init(.body, sense.meaning, label: sense.isNumbered && hasSeveral ? "\(number)" : nil)
    }
  }

  private static func details(of sense: Entry.Sense) -> [Card.Paragraph] {
    let examples = sense.examples.prefix(mostExamples).joined(separator: "\n")
    return (examples.isEmpty ? [] : [.init(.example, examples)]) + references(localized("Similar"), sense.synonyms)
      + references(localized("Opposite"), sense.opposites)
  }

  private static func shortened(_ paragraph: Card.Paragraph) -> Card.Paragraph {
    guard paragraph.text.count > longestBriefText else { return paragraph }
    let start = paragraph.text.prefix(longestBriefText)
    return .init(paragraph.style, start[..<(start.lastIndex(of: " ") ?? start.endIndex)] + "…", label: paragraph.label)
  }

  private static func directed(_ card: Card) -> Card {
    var card = card
    for index in card.paragraphs.indices {
      card.paragraphs[index].isRightToLeft = ICU.shared?.isRightToLeft(card.paragraphs[index].text) == true
    }
    return card
  }
}
