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
      /// An address, in a fixed-width font. It may break anywhere.
      case code
      /// A file's lines, in that font. They do not break.
      case listing
      /// Rows with a tab between their cells. The first is the head.
      case table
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
    /// A letter for each scalar of a listing: `k` in a keyword, `s` in a string, `c` in a comment, `n` in a constant.
    package var roles: String?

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
  package var image: Image?
  /// What can be read in the image.
  package var imageText: String?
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
  /// Of the cards that its subject has, where that is known.
  package var pageCount: Int?
  /// Whether a fuller one is on its way.
  package var isPending = false
  /// Whether there is more to see, once the user asks for a download.
  package var canFetch = false

  package init(
    _ kind: Kind, title: String? = nil, subtitle: String? = nil, icon: String? = nil,
    paragraphs: [Paragraph] = [], rows: [Row] = [], headwords: [String] = [], action: Action? = nil
  ) {
    self.kind = kind
    self.title = title
    self.subtitle = subtitle
    self.icon = icon
    self.paragraphs = paragraphs
    self.rows = rows
    self.headwords = headwords
    self.action = action
  }

  /// All below the title, a paragraph to a line.
  package var text: String {
    let lines = paragraphs.map { paragraph in (paragraph.label.map { $0 + " " } ?? "") + paragraph.text }
    return ([subtitle, imageText].compactMap { $0 } + lines + rows.map(\.title)).joined(separator: "\n")
  }
}
