import PeekPopText

/// The value of `run`. People wrap it in quotes as they would any value, but to the shell that names one program.
struct RunLine {
  private static let closers: [Character: Character] = ["\"": "\"", "'": "'", "“": "”", "‘": "’"]

  private let text: String

  init(_ text: String) { self.text = text }

  /// The line without quotes around it, unless they could be there for a path with a space.
  var command: String {
    guard let opener = text.first, text.count > 2, text.last == Self.closers[opener] else { return text }
    let firstWord = quotedProgram?.prefix { !$0.isWhitespace }
    let cannotBePath = firstWord.map { !$0.contains("/") && !$0.contains("$") } ?? false
    guard cannotBePath || !opener.isASCII else { return text }
    let inner = text.dropFirst().dropLast()
    let next = inner.dropFirst().map(Optional.some) + [nil]
    return String(zip(inner, next).filter { !($0 == "\\" && $1 == opener) }.map(\.0)).trimmed
  }

  /// What the shell would take for the program's name, if that is in quotes and has a space in it.
  var quotedProgram: String? {
    guard let closer = text.first.flatMap({ Self.closers[$0] }) else { return nil }
    let name = text.dropFirst().prefix { $0 != closer }
    return name.contains(where: \.isWhitespace) ? String(name) : nil
  }
}
