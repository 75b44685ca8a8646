extension StringProtocol {
  package var trimmed: String {
    let visible: ClosedRange<UInt8> = 33...126
    let whole = String(self)
    if visible.contains(whole.utf8.first ?? 33), visible.contains(whole.utf8.last ?? 33) { return whole }
    var text = whole.drop(while: \.isWhitespace)
    while text.last?.isWhitespace == true { text = text.dropLast() }
    return String(text)
  }

  /// The text as one word of a shell command, in quotes where it needs them.
  package var shellWord: String {
    let isPlain = !isEmpty && allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "/._-+:@".contains($0)) }
    return isPlain ? String(self) : "'" + unicodeScalars.map { $0 == "'" ? #"'\''"# : String($0) }.joined() + "'"
  }

  package func padded(to width: Int) -> String {
    String(self) + String(repeating: " ", count: Swift.max(width - count, 0))
  }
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
