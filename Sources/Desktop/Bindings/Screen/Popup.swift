import PeekPopProtocol

/// What the desktop shows at the pointer. Every string is plain text, never markup.
package struct Popup: Equatable, Sendable {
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
    }

    package var style: Style
    package var text: String
    /// Hangs in the margin, such as the number of a meaning.
    package var label: String?

    package init(_ style: Style, _ text: String, label: String? = nil) {
      self.style = style
      self.text = text
      self.label = label
    }
  }

  /// One choice of a menu.
  package struct Row: Equatable, Sendable {
    package var title: String
    package var subtitle: String?
    /// The name of a themed icon, or an absolute path.
    package var icon: String?

    package init(title: String, subtitle: String? = nil, icon: String? = nil) {
      self.title = title
      self.subtitle = subtitle
      self.icon = icon
    }
  }

  package var title: String?
  package var subtitle: String?
  /// The name of a themed icon, beside the title.
  package var icon: String?
  /// The path of a PNG thumbnail, below the title.
  package var image: String?
  package var paragraphs: [Paragraph] = []
  /// The first is nearest to the pointer.
  package var rows: [Row] = []
  /// Whether it outlasts the press, until Escape or a click outside.
  package var stays = false

  package init(
    title: String? = nil, subtitle: String? = nil, icon: String? = nil, image: String? = nil,
    paragraphs: [Paragraph] = [], rows: [Row] = [], stays: Bool = false
  ) {
    self.title = title
    self.subtitle = subtitle
    self.icon = icon
    self.image = image
    self.paragraphs = paragraphs
    self.rows = rows
    self.stays = stays
  }
}

extension Popup: JSONRepresentable {
  /// As the desktop's part gets it.
  package var json: JSONValue {
    let paragraphs = paragraphs.map { ["style": $0.style.rawValue, "text": $0.text, "label": $0.label] as JSONValue }
    let rows = rows.map { ["title": $0.title, "subtitle": $0.subtitle, "icon": $0.icon] as JSONValue }
    return [
      "title": title, "subtitle": subtitle, "icon": icon, "image": image, "paragraphs": paragraphs, "rows": rows,
      "stays": stays,
    ]
  }
}
