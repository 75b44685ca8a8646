import PeekPopText

/// A command line that makes no sense. It is reported with the usage line, and exits with `EX_USAGE`.
package struct UsageError: Error, Equatable, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }
}

/// A command line, checked against its command's table.
package struct Arguments: Equatable, Sendable {
  package private(set) var operands: [String] = []
  private var given: [String: [String]] = [:]

  package func has(_ option: String) -> Bool { given[option] != nil }
  /// The last value given for an option.
  package func value(_ option: String) -> String? { given[option]?.last }
  package func values(_ option: String) -> [String] { given[option] ?? [] }

  init(_ words: [String], for command: Command) throws(UsageError) {
    var rest = words[...]
    while let word = rest.popFirst() {
      if word == "--" {
        operands += rest
        break
      }
      if word.hasPrefix("-") && word != "-" {
        try read(option: word, rest: &rest, for: command)
      } else {
        operands.append(word)
      }
    }
    if !["help", "version", "completions"].contains(where: has) { try checkOperands(for: command) }
  }

  private mutating func read(option word: String, rest: inout ArraySlice<String>, for command: Command)
    throws(UsageError)
  {
    let spelling = String(word.prefix { $0 != "=" })
    let attached = spelling == word ? nil : String(word.dropFirst(spelling.count + 1))
    let options = command.allOptions
    guard let option = options.first(where: { spelling == "--\($0.name)" || spelling == $0.letter.map { "-\($0)" } })
    else { throw UsageError(unknown("option", spelling, known: options.map { "--\($0.name)" })) }
    guard let valueName = option.value else {
      guard attached == nil else { throw UsageError("\(spelling) takes no value") }
      given[option.name] = []
      return
    }
    guard let value = attached ?? rest.popFirst(), !value.isEmpty else {
      throw UsageError("\(spelling) needs a \(valueName)")
    }
    given[option.name, default: []].append(value)
  }

  private func checkOperands(for command: Command) throws(UsageError) {
    if let missing = command.operands.dropFirst(operands.count).first, !missing.hasPrefix("[") {
      throw UsageError("\(missing) is missing")
    }
    if command.operands.last?.hasSuffix("...") != true, let extra = operands.dropFirst(command.operands.count).first {
      throw UsageError("unexpected argument \(extra.quoted)")
    }
  }
}
