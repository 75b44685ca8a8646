import CGIO

/// A regular expression of the program's own, in PCRE's syntax.
package final class Pattern: @unchecked Sendable {
  package struct Match {
    /// In bytes of UTF-8.
    package let range: Range<Int>
    fileprivate let groups: [String]

    /// Empty for a group that took no part.
    package subscript(group: Int) -> String { group < groups.count ? groups[group] : "" }
  }

  private let regex: OpaquePointer

  package init(_ source: String) {
    do { regex = try GLibError.check { g_regex_new(source, .init(rawValue: 0), .init(rawValue: 0), &$0) } } catch {
      preconditionFailure("a built-in pattern does not compile: \(error)")
    }
  }

  deinit { g_regex_unref(regex) }

  package func matches(in text: String, most: Int = .max) -> [Match] {
    text.withCString { bytes in
      var found: [Match] = []
      var info: OpaquePointer?
      g_regex_match(regex, bytes, .init(rawValue: 0), &info)
      defer { g_match_info_free(info) }
      while found.count < most, g_match_info_matches(info) != 0 {
        var (start, end): (gint, gint) = (0, 0)
        g_match_info_fetch_pos(info, 0, &start, &end)
        let groups = (0..<g_match_info_get_match_count(info)).map { String(taking: g_match_info_fetch(info, $0)) ?? "" }
        found.append(Match(range: Int(start)..<Int(end), groups: groups))
        g_match_info_next(info, nil)
      }
      return found
    }
  }

  package func first(in text: String) -> Match? { matches(in: text, most: 1).first }

  /// `replacement` may name groups, as in `\1`.
  package func replace(in text: String, by replacement: String = "") -> String {
    String(taking: g_regex_replace(regex, text, -1, 0, replacement, .init(rawValue: 0), nil)) ?? text
  }
}
