import PeekPopText

extension Card {
  /// Text is laid out in the compositor's own thread, and the whole desktop waits meanwhile. A full card is laid
  /// out as it is scrolled.
  private static let peekLimit = (characters: 2500, paragraphs: 24)
  private static let fullLimit = (characters: 120_000, paragraphs: 1200)
  /// Enough for the longest name of a host or a file.
  private static let longestTitle = 255
  private static let longestParagraph = 4000
  private static let longestImageText = 1000
  private static let longestLabel = 8
  private static let mostRows = 32
  private static let mostCells = 128
  /// An empty line takes as much room as this many characters.
  private static let lineBreakCost = 40

  /// Cut to what any surface can draw, and without characters that steer text.
  package func limited(inFull: Bool) -> Card {
    var card = self
    card.title = title?.asTitle
    card.subtitle = subtitle?.asTitle
    card.imageText = imageText?.shortened(to: Self.longestImageText).printableLines
    card.rows = rows.prefix(Self.mostRows).map {
      Row(title: $0.title.asTitle, subtitle: $0.subtitle?.asTitle, icon: $0.icon, launch: $0.launch)
    }
    card.paragraphs = []
    let limit = inFull ? Self.fullLimit : Self.peekLimit
    var room = limit.characters
    for paragraph in paragraphs {
      guard room > 0, card.paragraphs.count < limit.paragraphs else {
        card.paragraphs.append(Paragraph(.note, "…"))
        break
      }
      var text = paragraph.text.shortened(to: min(room, Self.longestParagraph)).printableLines
      if paragraph.style == .table { text = String(text.prefix(mostCells: Self.mostCells)) }
      var limited = Paragraph(paragraph.style, text, label: paragraph.label?.shortened(to: Self.longestLabel).printable)
      limited.isRightToLeft = paragraph.isRightToLeft
      limited.roles = paragraph.roles?.shortened(to: Self.longestParagraph)
      card.paragraphs.append(limited)
      room -= text.unicodeScalars.reduce(0) { $0 + ($1 == "\n" ? Self.lineBreakCost : 1) }
    }
    return card
  }

  fileprivate static func title(from text: String) -> String { text.shortened(to: longestTitle).printable }
}

extension String {
  fileprivate func prefix(mostCells: Int) -> Substring {
    var count = 0
    return prefix { character in
      if character == "\t" || character == "\n" { count += 1 }
      return count < mostCells
    }
  }

  var asTitle: String { Card.title(from: self) }

  /// Counts scalars, as one character can hold any number of them.
  fileprivate func shortened(to limit: Int) -> String {
    let start = unicodeScalars.prefix(limit)
    return start.endIndex == endIndex ? self : String(start) + "…"
  }
}
