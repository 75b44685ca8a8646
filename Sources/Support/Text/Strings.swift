extension StringProtocol {
  package var trimmed: String {
    var text = drop(while: \.isWhitespace)
    while text.last?.isWhitespace == true { text = text.dropLast() }
    return String(text)
  }

  /// The text in quotes for a message: short, and without control characters.
  package var quoted: String {
    let shown = unicodeScalars.prefix(60).map { $0.properties.generalCategory == .control ? "?" : String($0) }
    return "'" + shown.joined() + (unicodeScalars.count > 60 ? "…'" : "'")
  }

  package func padded(to width: Int) -> String {
    String(self) + String(repeating: " ", count: Swift.max(width - count, 0))
  }

  /// Matches a pattern with `*`, `?` and `[a-z]`, ignoring case.
  package func matches(glob: String) -> Bool {
    let text = Array(lowercased())
    let pattern = Array(glob.lowercased())
    var textIndex = 0
    var patternIndex = 0
    var lastStar: (text: Int, pattern: Int)?
    while textIndex < text.count {
      if patternIndex < pattern.count, pattern[patternIndex] == "*" {
        patternIndex += 1
        lastStar = (textIndex, patternIndex)
      } else if let length = lengthOfMatch(for: text[textIndex], atStartOf: pattern[patternIndex...]) {
        textIndex = textIndex + 1
        patternIndex = patternIndex + length
      } else if let star = lastStar {
        textIndex = star.text + 1
        patternIndex = star.pattern
        lastStar = (textIndex, patternIndex)
      } else {
        return false
      }
    }
    return pattern[patternIndex...].allSatisfy { $0 == "*" }
  }
}

private func lengthOfMatch(for character: Character, atStartOf pattern: ArraySlice<Character>) -> Int? {
  guard pattern.first == "[", let close = pattern.dropFirst(2).firstIndex(of: "]") else {
    return pattern.first == "?" || pattern.first == character ? 1 : nil
  }
  var members = pattern[..<close].dropFirst()
  let isNegated = members.first == "!" || members.first == "^"
  if isNegated { members.removeFirst() }
  var isMember = false
  while let low = members.popFirst() {
    var high = low
    if members.count >= 2, members.first == "-" {
      members.removeFirst()
      high = members.removeFirst()
    }
    isMember = isMember || (low <= character && character <= high)
  }
  return isMember != isNegated ? close - pattern.startIndex + 1 : nil
}

extension Double {
  /// The number with exactly that many decimals.
  package func fixed(_ decimals: Int) -> String {
    let scale = (0..<decimals).reduce(1.0) { scale, _ in scale * 10 }
    guard let scaled = Int(exactly: (abs(self) * scale).rounded()) else { return description }
    let digits = scaled.zeroPadded(to: decimals + 1)
    let sign = self < 0 && scaled > 0 ? "-" : ""
    return sign + digits.dropLast(decimals) + (decimals > 0 ? "." : "") + digits.suffix(decimals)
  }

  /// The number with as few decimals as it needs, and at most four.
  package var brief: String {
    var text = fixed(4)
    while text.contains("."), text.last == "0" || text.last == "." { text.removeLast() }
    return text
  }
}

extension BinaryInteger {
  package func zeroPadded(to width: Int, radix: Int = 10) -> String {
    let sign = self < 0 ? "-" : ""
    let digits = String(magnitude, radix: radix)
    return sign + String(repeating: "0", count: Swift.max(width - digits.count - sign.count, 0)) + digits
  }
}
