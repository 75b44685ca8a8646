import PeekPopProtocol
import PeekPopText

/// What a peek shows, and what its pop does. Every string is plain text, never markup.
package struct Card: Equatable, Sendable {
  package enum Kind: String, Sendable {
    case word, link, file, date, measure, colour, mail, phone, menu, none
  }

  package struct Paragraph: Equatable, Sendable {
    package enum Style: String, Sendable {
      /// Names what follows, such as a part of speech.
      case heading
      case body
      /// A use of a word, under its meaning.
      case example
      /// An address or a file's text, in a fixed-width font. It may break anywhere.
      case code
      /// Small print, such as a dictionary's name.
      case note
      /// Other headwords, which a click looks up.
      case references
    }

    package var style: Style
    package var text: String
    /// Hangs in the margin, such as the number of a meaning.
    package var label: String?
    package var isRightToLeft = false

    package init(_ style: Style, _ text: String, label: String? = nil) {
      self.style = style
      self.text = text
      self.label = label
    }

    package init(references words: [String], named name: String) {
      self.init(.references, name + ": " + words.joined(separator: " · "))
    }

    /// The one of such a paragraph's headwords that the pointer is on.
    package static func reference(in passage: Passage) -> String? {
      guard passage.before.contains(":"), passage.after.first != "·" else { return nil }
      let start =
        passage.before.drop { $0 != ":" }.dropFirst().split(separator: "·", omittingEmptySubsequences: false).last ?? ""
      return (start + passage.after.prefix { $0 != "·" }).trimmed
    }
  }

  /// One choice of a menu.
  package struct Row: Equatable, Sendable {
    package var title: String
    package var subtitle: String?
    /// The name of a themed icon, or an absolute path.
    package var icon: String?
    package var launch: Launch

    package init(title: String, subtitle: String? = nil, icon: String? = nil, launch: Launch) {
      self.title = title
      self.subtitle = subtitle
      self.icon = icon
      self.launch = launch
    }
  }

  package enum Action: Equatable, Sendable {
    case showInFull(Subject)
    case launch(Launch)
  }

  package var kind: Kind
  package var title: String?
  package var subtitle: String?
  /// The name of a themed icon, beside the title.
  package var icon: String?
  /// The path of a PNG thumbnail, below the title.
  package var image: String?
  /// A colour to show, such as `#ff8800`.
  package var swatch: String?
  /// Of its headwords.
  package var language: String?
  package var paragraphs: [Paragraph]
  /// The first is nearest to the pointer.
  package var rows: [Row]
  /// Of the dictionary entries on it, in order.
  package var headwords: [String]
  /// What the pop does.
  package var action: Action?

  package init(
    _ kind: Kind, title: String? = nil, subtitle: String? = nil, icon: String? = nil, image: String? = nil,
    paragraphs: [Paragraph] = [], rows: [Row] = [], headwords: [String] = [], action: Action? = nil
  ) {
    self.kind = kind
    self.title = title
    self.subtitle = subtitle
    self.icon = icon
    self.image = image
    self.paragraphs = paragraphs
    self.rows = rows
    self.headwords = headwords
    self.action = action
  }

  /// All below the title, a paragraph to a line.
  package var text: String {
    let lines = paragraphs.map { paragraph in (paragraph.label.map { $0 + " " } ?? "") + paragraph.text }
    return ([subtitle].compactMap { $0 } + lines + rows.map(\.title)).joined(separator: "\n")
  }
}

/// Something that another app is to open or do.
package enum Launch: Equatable, Sendable {
  case address(String)
  /// The type chooses the app, so the file is not judged a second time.
  case file(String, type: String)
  /// The text of an iCalendar file.
  case event(String)
  case quickAction(app: String, id: String)
}

/// A card as a surface is to draw it.
package struct Presentation: Equatable, Sendable, JSONRepresentable {
  package let card: Card
  /// Whether it outlasts the press, until Escape or a click outside.
  package let stays: Bool
  /// Whether it is the pop's card, which is larger.
  package let isFull: Bool
  /// How to set off the card's action. It stays in sight under a long text.
  package let hint: String?
  /// What was pressed, to be marked while the card is up.
  package let mark: Rectangle?

  package init(_ card: Card, stays: Bool, isFull: Bool = false, hint: String? = nil, mark: Rectangle? = nil) {
    self.card = card
    self.stays = stays
    self.isFull = isFull
    self.hint = hint
    self.mark = mark
  }

  /// The desktop's part gets no action, as it carries none out.
  package var json: JSONValue {
    let rows = card.rows.map { ["title": $0.title, "subtitle": $0.subtitle, "icon": $0.icon] as JSONValue }
    return [
      "title": card.title, "subtitle": card.subtitle, "icon": card.icon, "image": card.image,
      "paragraphs": card.paragraphs,
      "rows": rows, "hint": hint, "mark": mark?.numbers, "stays": stays, "isFull": isFull, "swatch": card.swatch,
    ]
  }
}
