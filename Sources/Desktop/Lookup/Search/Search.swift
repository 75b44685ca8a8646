/// What one dictionary has for a query. It has at least one match.
struct Article {
  let source: String
  let query: Query
  let matches: [Match]
}

/// Looks a reading up in the dictionaries of its language.
struct Search {
  let reading: Reading
  let books: [Book]
  /// Otherwise only the first dictionary that has a word is read.
  let isFull: Bool

  /// The longest phrase, then the single word.
  var articles: [Article] {
    let phrases = reading.phrases.lazy.map { articles(for: $0, guessing: false) }.filter {
      $0.first.map { !reading.isConjugation($0.matches[0]) } == true
    }
    let found = isFull ? phrases.flatMap { $0 } : phrases.first ?? []
    var word = first(of: reading.forms)
    if let run = reading.katakana, run.count > 1, word.first?.query.word.count ?? 0 < 2 {
      word = first(of: piece(of: run).map { [Query(written: $0, word: Spelling.plain($0), capitals: .none)] } ?? [])
    }
    return found.first.map { reading.isPlain($0.matches[0]) } == true ? word + found : found + word
  }

  /// A guess in one dictionary must not hide the word itself in the next.
  func first(of queries: [Query]) -> [Article] {
    for guessing in [false, true] {
      for query in queries {
        if case let found = articles(for: query, guessing: guessing), !found.isEmpty { return found }
      }
    }
    return []
  }

  /// The pressed one of the fewest headwords that make up all of a run.
  private func piece(of run: Range<Int>) -> String? {
    var ways: [Int: [Range<Int>]] = [run.lowerBound: []]
    for start in run.prefix(40) {
      guard let way = ways[start] else { continue }
      for end in stride(from: start + 2, through: min(run.upperBound, start + 16), by: 1)
      where way.count + 1 < ways[end]?.count ?? .max {
        let key = Spelling.letters(of: reading.text[start..<end])
        if books.contains(where: { $0.lists(key) }) { ways[end] = way + [start..<end] }
      }
    }
    return ways[run.upperBound]?.first { $0.contains(reading.text.pointer) }.map { reading.text[$0] }
  }

  private func articles(for query: Query, guessing: Bool) -> [Article] {
    var found: [Article] = []
    for book in books {
      let matches = Matcher(query: query, book: book, language: reading.language.tag, grammar: reading.grammar).matches(
        guessing: guessing)
      guard !matches.isEmpty else { continue }
      let article = Article(source: book.title, query: query, matches: matches)
      found.append(article)
      if !isFull && !article.missesThePoint { break }
    }
    return found.filter { !$0.missesThePoint } + found.filter(\.missesThePoint)
  }
}

extension Article {
  /// WordNet has "in" as an adverb alone.
  fileprivate var missesThePoint: Bool {
    query.isSmallWord && matches[0].entries[0].lacksSmallWords && !matches[0].has(.verb)
  }
}
