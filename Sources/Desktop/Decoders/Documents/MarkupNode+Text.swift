import PeekPopFormats
import PeekPopText

extension MarkupNode {
  /// What a reader does not see in the line: notes, deletions, fields' code and readings.
  private static let unseen = ["script", "style", "note", "annotation", "del", "instrText", "rt", "rPh", "Fallback"]
  private static let spaces = ["s", "tab", "br", "line-break", "p"]

  /// On one line.
  var words: String { spelledOut.split(whereSeparator: \.isWhitespace).joined(separator: " ").printable }

  private var spelledOut: String {
    guard let tag else { return text ?? "" }
    return Self.unseen.contains(tag) ? "" : (Self.spaces.contains(tag) ? " " : "") + children.map(\.spelledOut).joined()
  }
}
