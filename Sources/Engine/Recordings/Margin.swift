import PeekPopText

/// What a mail program or a comment has put in front of each line of a log, such as `> ` or ` * `.
struct Margin {
  private static let quoteMarks: [StaticString] = [
    "<!--", "<pre>", "<code>", "&gt;", ">", "|", "*", "/", "--", "+", "\"",
  ]

  private var isPresent = false
  /// `#` and `;` also begin the log's own comments, so only as many are removed as its first line had.
  private(set) var commentMarks = 0

  static let none = Margin()

  /// Takes the margin off the start of a log's first line.
  static func take(from line: inout Scanner) -> Margin {
    var margin = Margin()
    while true {
      if line.take("#") || line.take(";") {
        margin.commentMarks += 1
      } else if !quoteMarks.contains(where: { line.take($0) }) && !line.take("`") {
        return margin
      }
      margin.isPresent = true
    }
  }

  /// The line without the margin, and with its own indentation.
  func removed(from line: Scanner) -> Scanner {
    guard isPresent else { return line }
    var rest = line
    var comments = 0
    while true {
      let start = rest.remainder.line
      var length = Self.quoteMarks.first(where: rest.starts(with:))?.utf8CodeUnitCount
      if comments < commentMarks && (rest.starts(with: "#") || rest.starts(with: ";")) {
        comments += 1
        length = 1
      }
      guard let length else { return rest }
      rest = Scanner(UnsafeBufferPointer(rebasing: start.dropFirst(length)))
    }
  }
}

extension Scanner {
  var isFence: Bool { starts(with: "```") || starts(with: "~~~") }

  /// Whether the rest closes a comment or a piece of markup.
  var isAtClosingMark: Bool { ["*/", "`", "</", "<br", "-->", "\""].contains(where: starts(with:)) }

  /// Whether this is a shell's prompt, or what a recorder says as it stops.
  var isTerminalChatter: Bool {
    let patterns = [
      "$*", "❯*", "➜*", "*@*[$#%>]*", "*$", "expected * bytes, got *", "evtest: *", "error: *", "terminated",
    ]
    return patterns.contains(where: text.matches(glob:))
  }
}
