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
    let phrases = reading.phrases.lazy.map { articles(for: $0, guessing: false) }.filter { $0.first.map { !reading.isConjugation($0.matches[0]) } == true }
    let found = isFull ? phrases.flatMap { $0 } : phrases.first ?? []
    let word = first(of: reading.forms)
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

  private func articles(for query: Query, guessing: Bool) -> [Article] {
    var found: [Article] = []
    for book in books {
      let matches = Matcher(query: query, book: book, language: reading.language.tag, grammar: reading.grammar).matches(guessing: guessing)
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
  fileprivate var missesThePoint: Bool { query.isSmallWord && matches[0].entries[0].lacksSmallWords && !matches[0].has(.verb) }
}
