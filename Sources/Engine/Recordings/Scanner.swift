import PeekPopProtocol
import PeekPopText

/// Reads words and numbers off one line, in any letter case and with any white space between them.
struct Scanner {
  let line: UnsafeBufferPointer<UInt8>
  private var index = 0

  init(_ line: UnsafeBufferPointer<UInt8>) {
    self.line = line
    skipSpace()
  }

  var isAtEnd: Bool { index == line.count }
  /// Whether no more than a comment is left, or the terminal's echo of the key that stopped the recorder.
  var isDone: Bool { isAtEnd || next == UInt8(ascii: "#") || next == UInt8(ascii: ";") || starts(with: "^c") }
  /// The line from here on, as a line of its own.
  var remainder: Scanner { Scanner(UnsafeBufferPointer(rebasing: line[index...])) }
  var isAtDigit: Bool { next &- UInt8(ascii: "0") < 10 }
  var rest: String { String(decoding: line[index...], as: UTF8.self).trimmed }
  var text: String { Scanner(line).rest }
  var indentation: Int { Scanner(line).index }

  private var next: UInt8 { index < line.count ? line[index] : 0 }

  /// `word` is in lower case.
  func starts(with word: StaticString) -> Bool {
    var copy = self
    return copy.take(word)
  }

  @inline(__always)
  mutating func take(_ word: StaticString) -> Bool {
    let (letters, end) = commonStart(with: word)
    guard letters == word.utf8CodeUnitCount else { return false }
    index = end
    skipSpace()
    return true
  }

  /// Like `take`, but a line that ends inside the word is left at its end, as one that was cut off.
  mutating func expect(_ word: StaticString) -> Bool {
    if take(word) { return true }
    var rest = self
    rest.index = commonStart(with: word).end
    if rest.isAtEnd || rest.starts(with: "^c") { index = line.count }
    return false
  }

  /// Moves past the next `word`, or to the end.
  mutating func skip(past word: StaticString) -> Bool {
    while !isAtEnd {
      if take(word) { return true }
      index += 1
    }
    return false
  }

  @inline(__always)
  mutating func hexadecimal<Value: FixedWidthInteger>() -> Value? {
    if commonStart(with: "0x").letters == 2 { index += 2 }
    return digits(radix: 16).flatMap { finish(Value(exactly: $0)) }
  }

  @inline(__always)
  mutating func decimal<Value: FixedWidthInteger>() -> Value? {
    let isNegative = next == UInt8(ascii: "-")
    if isNegative { index += 1 }
    return digits(radix: 10).flatMap { finish(Value(exactly: isNegative ? -$0 : $0)) }
  }

  /// Seconds with decimals.
  @inline(__always)
  mutating func time() -> Microseconds? {
    guard let seconds = digits(radix: 10), next == UInt8(ascii: ".") else { return nil }
    index += 1
    var time = seconds * 1_000_000
    var unit = Microseconds(100_000)
    while isAtDigit {
      time = time + Microseconds(next - UInt8(ascii: "0")) * unit
      unit = unit / 10
      index += 1
    }
    return finish(time)
  }

  /// Twelve digits hold any time and any value, and cannot overflow.
  @inline(__always)
  private mutating func digits(radix: UInt8) -> Int64? {
    var value = Int64(0)
    var count = 0
    while count < 12 {
      let letter = (next | 0x20) &- UInt8(ascii: "a")
      let digit = isAtDigit ? next &- UInt8(ascii: "0") : letter < 6 ? letter &+ 10 : .max
      guard digit < radix else { break }
      value = value &* Int64(radix) &+ Int64(digit)
      count = count &+ 1
      index = index &+ 1
    }
    return count > 0 ? value : nil
  }

  /// A number may not run into a letter, a sign or more digits. One that does not fit is no line cut short.
  @inline(__always)
  private mutating func finish<Value>(_ value: Value?) -> Value? {
    let runsOn = isAtDigit || (next | 0x20) &- UInt8(ascii: "a") < 26 || next == UInt8(ascii: "-")
    if value == nil || runsOn {
      index = 0
      return nil
    }
    skipSpace()
    return value
  }

  /// How many letters of `word` the line has here, and where in the line they end.
  @inline(__always)
  private func commonStart(with word: StaticString) -> (letters: Int, end: Int) {
    var letters = 0
    var end = index
    while letters < word.utf8CodeUnitCount, end < line.count {
      let byte = line[end]
      let wanted = word.utf8Start[letters]
      if (byte &- UInt8(ascii: "A") < 26 ? byte | 0x20 : byte) != wanted {
        guard wanted == UInt8(ascii: " ") && isNoBreakSpace(at: end) else { break }
        end += 1
      }
      letters += 1
      end += 1
    }
    return (letters, end)
  }

  /// Web pages turn spaces into these.
  @inline(__always)
  private func isNoBreakSpace(at position: Int) -> Bool {
    position + 1 < line.count && line[position] == 0xc2 && line[position + 1] == 0xa0
  }

  @inline(__always)
  private mutating func skipSpace() {
    while true {
      switch next {
      case UInt8(ascii: " "), UInt8(ascii: "\t"), .carriageReturn: index += 1
      case 0xc2 where isNoBreakSpace(at: index): index += 2
      default: return
      }
    }
  }
}
