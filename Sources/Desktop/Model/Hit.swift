/// What the screen has under the pointer, before anything is made of it.
package struct Hit: Equatable, Sendable {
  package enum Content: Equatable, Sendable {
    case text(Passage)
    /// Its address is absolute. Its label is nil for a picture.
    case link(String, label: Passage?)
    /// An item in a file manager, by its absolute path.
    case file(String)
    /// A file that a text names, by its absolute path.
    case path(String)
    case appIcon(id: String)
  }

  package var content: Content
  /// Who found it, for `explain`.
  package var reader: String
  /// Whether the app sees the cancelling of a click as a drag, as Chromium and Qt do.
  package var takesCancelForDrag = false
  package var isFromPixels = false
  /// Of the word or address, if that is known. It holds the pointer.
  package var rectangle: Rectangle?

  package init(_ content: Content, reader: String) {
    self.content = content
    self.reader = reader
  }

  package var passage: Passage? {
    switch content {
    case .text(let passage): passage
    case .link(_, let label): label
    case .file, .path, .appIcon: nil
    }
  }

  /// Whether an ordinary click would open it, so that a preview is safe only once that click is cancelled.
  package var opensOnClick: Bool {
    switch content {
    case .link, .file: true
    case .text, .path, .appIcon: false
    }
  }
}

/// The text around the pointer, which is on the first character of `after`.
package struct Passage: Equatable, Sendable {
  /// How many characters are kept on each side.
  package static let reach = 512

  package let before: String
  package let after: String
  /// A tag such as `de` or `pt-BR`.
  package var language: String?
  /// What is selected around the pointer, in code points counted from it.
  package var selection: Range<Int>?

  package init(before: String, after: String, language: String? = nil) {
    self.before = String(before.unicodeScalars.suffix(Self.reach))
    self.after = String(after.unicodeScalars.prefix(Self.reach))
    self.language = language
  }

  /// Nil if `text` has no code point at `offset`.
  package init?(_ text: String, at offset: Int, language: String? = nil) {
    let scalars = text.unicodeScalars
    guard offset >= 0, !scalars.dropFirst(offset).isEmpty else { return nil }
    self.init(before: String(scalars.prefix(offset)), after: String(scalars.dropFirst(offset)), language: language)
  }
}

/// A word where it stands.
package struct Term: Equatable, Sendable {
  /// It is never more than the one word, since a binding may send it to the web. A selected space has none.
  package let word: String
  package let passage: Passage

  package init(_ word: String, in passage: Passage? = nil) {
    self.word = word
    self.passage = passage ?? Passage(before: "", after: word)
  }

  /// What the card is to be about.
  package var text: String { passage.selectedText ?? word }
}

/// What a hit is about. One hit may have several, as a link has its word too.
package enum Subject: Equatable, Sendable {
  case word(Term)
  case value(Value)
  case link(String)
  case file(String)
  case appIcon(id: String)

  package var word: String? { if case .word(let term) = self { term.word } else { nil } }
  package var link: String? { if case .link(let link) = self { link } else { nil } }
  package var file: String? { if case .file(let path) = self { path } else { nil } }
  package var isAppIcon: Bool { if case .appIcon = self { true } else { false } }
}

/// Why a step gave nothing. It never holds what was read, since it is logged and explained.
package struct Miss: Error, Equatable, Sendable, CustomStringConvertible {
  /// What may still give an answer once the press has peeked.
  package enum Recourse: Sendable {
    /// The app tells nothing of that place, neither for reading it nor against.
    case pixels
    /// The app tells only what a click has selected.
    case click
  }

  package let description: String
  /// True if no answer came, so that anything could be under the pointer.
  package let isTimeout: Bool
  package let recourse: Recourse?

  package init(_ description: String, isTimeout: Bool = false, recourse: Recourse? = nil) {
    self.description = description
    self.isTimeout = isTimeout
    self.recourse = recourse
  }
}
