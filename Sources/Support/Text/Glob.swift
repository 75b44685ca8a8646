import Glibc

/// GTK and GLib may set another.
private nonisolated(unsafe) let plainLocale = newlocale(LC_CTYPE_MASK | LC_COLLATE_MASK, "C", nil)

extension StringProtocol {
  /// Matches a pattern with `*`, `?` and `[a-z]`, ignoring case. A backslash stands for itself.
  package func matches(glob: String) -> Bool {
    let pattern = glob.forMatching
    // Even in a UTF-8 locale, glibc lets `??` match `é` and misreads `[а-я]`. So each character becomes one byte.
    // Those beyond ASCII keep their order: odd bytes for the pattern's own, and even ones for all that lie between.
    let named = Set(pattern.filter { !$0.isASCII }).sorted()
    guard named.count < 64 else { return forMatching == pattern }
    func byte(for character: Character) -> CChar {
      let place = 2 * named.count { $0 < character } + (named.contains(character) ? 1 : 0)
      return CChar(truncatingIfNeeded: character.asciiValue ?? UInt8(0x80 + place))
    }
    let usualLocale = uselocale(plainLocale)
    defer { uselocale(usualLocale) }
    return fnmatch(pattern.map(byte) + [0], forMatching.map(byte) + [0], FNM_NOESCAPE) == 0
  }

  /// In lower case, and with the keyboard's space, apostrophe and hyphen for those of web pages and word processors.
  var forMatching: String {
    lowercased().replacingScalars { scalar in
      switch scalar {
      case "‘", "’": "'"
      case "\u{2010}"..."\u{2014}", "\u{2212}": "-"
      case _ where scalar.isControl || scalar.properties.isWhitespace: " "
      default: scalar.isInvisible ? nil : scalar
      }
    }
  }

  var withoutInvisibles: String { replacingScalars { $0.isInvisible ? nil : $0 } }
}

extension Unicode.Scalar {
  /// What comes along unseen with copied text: soft hyphens, zero-width spaces, marks of direction and of byte order.
  var isInvisible: Bool {
    switch value {
    case 0xad, 0x200b, 0x200e, 0x200f, 0x202a...0x202e, 0x2060, 0x2066...0x2069, 0xfeff: true
    default: false
    }
  }
}
