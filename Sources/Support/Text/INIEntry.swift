/// One `key = value` line, and the plain ways to read its value.
package struct INIEntry: Equatable, Sendable {
  /// In lower case, with `-` for `_`.
  package var key: String
  /// Everything after the `=`, with only the outer white space removed.
  package var verbatim: String
  package var place: Place

  /// The value without a comment after it and without quotes around it.
  package var value: String { uncommented.withoutInvisibles.trimmed.unquoted }

  /// The value as a list, split at white space and commas. Quotes may stand around the list or around its entries.
  package var list: [String] { value.split(whereSeparator: \.separatesWords).map(\.unquoted) }

  package func fault(_ cause: String) -> Fault { Fault("\(key.quoted.unquoted): \(cause)", at: place) }

  package func boolean() throws(Fault) -> Bool {
    switch value.lowercased() {
    case "yes", "true", "on", "1": true
    case "no", "false", "off", "0": false
    default: throw fault("expected yes or no, not \(value.quoted)")
    }
  }

  /// The case that `word` names, in any letter case.
  package func choice<Case: CaseIterable & RawRepresentable<String>>(_ word: String) throws(Fault) -> Case {
    guard let choice = Case(rawValue: word.lowercased()) else {
      throw fault(unknown("value", word, known: Case.allCases.map(\.rawValue)))
    }
    return choice
  }

  /// `#` and `;` start a comment wherever they are not inside quotes.
  var uncommented: String {
    var index = verbatim.startIndex
    var isAtWordStart = true
    while index < verbatim.endIndex, !verbatim[index].startsComment {
      let next = (isAtWordStart ? verbatim[index...].endOfQuotation : nil) ?? verbatim.index(after: index)
      isAtWordStart = verbatim[index].separatesWords
      index = next
    }
    return verbatim[..<index].trimmed
  }
}

extension Character {
  var startsComment: Bool { self == "#" || self == ";" }
  fileprivate var separatesWords: Bool { isWhitespace || self == "," }
}

extension StringProtocol {
  /// Where a quotation that opens this text ends. Word processors and chat programs make the curly ones.
  fileprivate var endOfQuotation: Index? {
    let closers: [Character: Character] = ["\"": "\"", "'": "'", "“": "”", "‘": "’"]
    return first.flatMap { closers[$0] }.flatMap { dropFirst().firstIndex(of: $0) }.map(index(after:))
  }

  var unquoted: String { endOfQuotation == endIndex ? String(dropFirst().dropLast()) : String(self) }
}
