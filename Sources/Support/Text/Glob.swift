import Glibc

/// In this locale `?` stands for a character, not a byte. No program of ours sets a locale of its own.
private nonisolated(unsafe) let utf8Locale = newlocale(LC_CTYPE_MASK | LC_COLLATE_MASK, "C.UTF-8", nil)

extension StringProtocol {
  /// Matches a pattern with `*`, `?` and `[a-z]`, ignoring case. A backslash stands for itself.
  package func matches(glob: String) -> Bool {
    let text = forMatching
    let pattern = glob.forMatching
    let isASCII = (text + pattern).utf8.allSatisfy(Unicode.ASCII.isASCII)
    let usualLocale = uselocale(isASCII ? nil : utf8Locale)
    defer { uselocale(usualLocale) }
    return fnmatch(pattern, text, FNM_NOESCAPE) == 0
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
