import PeekPopText

/// A program or subcommand. One table drives both parsing and `--help`.
package struct Command: Sendable {
  package struct Option: Sendable {
    package var name: String
    package var letter: Character?
    /// What help calls the option's value; nil for a flag.
    package var value: String?
    package var help: String

    package init(_ name: String, letter: Character? = nil, value: String? = nil, help: String) {
      self.name = name
      self.letter = letter
      self.value = value
      self.help = help
    }
  }

  package var name: String
  package var summary: String
  /// As help shows them: `FILE` is required, `[FILE]` optional, and `[FILE]...` any number.
  package var operands: [String]
  package var options: [Option]
  package var subcommands: [Command]
  /// Paragraphs for the end of the help.
  package var details: String?
  var action: @Sendable (Arguments) throws -> Void

  package init(
    _ name: String, summary: String, operands: [String] = [], options: [Option] = [], details: String? = nil,
    action: @escaping @Sendable (Arguments) throws -> Void
  ) {
    self.name = name
    self.summary = summary
    self.operands = operands
    self.options = options
    self.subcommands = []
    self.details = details
    self.action = action
  }

  package init(_ name: String, summary: String, subcommands: [Command], details: String? = nil) {
    self.init(name, summary: summary, operands: ["COMMAND"], details: details) { _ in
      throw UsageError("a command is missing")
    }
    self.subcommands = subcommands
  }

  var allOptions: [Option] {
    options + [Option("help", letter: "h", help: "Show this help"), Option("version", help: "Show the version")]
  }

  func usage(path: String) -> String { (["Usage:", path, "[OPTION]..."] + operands).joined(separator: " ") }

  func help(path: String) -> String {
    let optionRows = allOptions.map { option in
      let spellings = (option.letter.map { "-\($0), " } ?? "    ") + "--" + option.name
      return (spellings + (option.value.map { " " + $0 } ?? ""), option.help)
    }
    let tables = [table("Commands", subcommands.map { ($0.name, $0.summary) }), table("Options", optionRows)]
    return ([usage(path: path), summary + "."] + tables + [details]).compactMap { $0 }.joined(separator: "\n\n")
  }

  private func table(_ title: String, _ rows: [(String, String)]) -> String? {
    guard let width = rows.map(\.0.count).max() else { return nil }
    return (["\(title):"] + rows.map { "  \($0.padded(to: width))  \($1)" }).joined(separator: "\n")
  }
}
