// Names of devices and files, and what files hold, could otherwise send commands to a terminal.

extension StringProtocol {
  /// The text as one harmless line, with a space for each control character.
  package var printable: String { replacingScalars { $0.steersText ? " " : $0 } }

  /// Like `printable`, for text that has lines and tabs of its own.
  package var printableLines: String { replacingScalars { $0.isControl && $0 != "\n" && $0 != "\t" ? " " : $0 } }

  /// The text in quotes for a message: short, and with `?` for each control character.
  package var quoted: String {
    let shown = String(String.UnicodeScalarView(unicodeScalars.prefix(60)))
    return "'" + shown.replacingScalars { $0.steersText ? "?" : $0 } + (unicodeScalars.count > 60 ? "…'" : "'")
  }

  func replacingScalars(_ replacement: (Unicode.Scalar) -> Unicode.Scalar?) -> String {
    let text = String(self)
    return text.unicodeScalars.allSatisfy { replacement($0) == $0 }
      ? text : String(String.UnicodeScalarView(text.unicodeScalars.compactMap(replacement)))
  }
}

extension Unicode.Scalar {
  /// ESC, DEL, U+009B and their like.
  var isControl: Bool { value < 0x20 || (0x7f...0x9f).contains(value) }

  /// Also Unicode's line separators, and the marks that reverse the rest of a line.
  fileprivate var steersText: Bool {
    isControl || (0x2028...0x202e).contains(value) || (0x2066...0x2069).contains(value)
  }
}
