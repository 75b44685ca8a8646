/// Writes JSON into a buffer that is reused, so that encoding an event allocates nothing.
package struct JSONWriter: Sendable {
  package private(set) var bytes: [UInt8] = []

  package init(capacity: Int = 256) { bytes.reserveCapacity(capacity) }

  package mutating func clear() { bytes.removeAll(keepingCapacity: true) }

  /// Appends punctuation or a key as it stands.
  package mutating func raw(_ text: StaticString) {
    bytes.append(contentsOf: UnsafeBufferPointer(start: text.utf8Start, count: text.utf8CodeUnitCount))
  }

  /// Appends a line of plain text.
  package mutating func write(line: String) {
    bytes += line.utf8
    raw("\n")
  }

  package mutating func write(_ value: JSONValue) {
    switch value {
    case .null: raw("null")
    case .bool(let value): write(bool: value)
    case .integer(let value): write(integer: value)
    case .number(let value): write(number: value)
    case .string(let value): write(string: value)
    case .array(let values):
      raw("[")
      for (index, value) in values.enumerated() {
        if index > 0 { raw(",") }
        write(value)
      }
      raw("]")
    case .object(let members):
      raw("{")
      for (index, member) in members.enumerated() {
        if index > 0 { raw(",") }
        write(string: member.key)
        raw(":")
        write(member.value)
      }
      raw("}")
    }
  }

  mutating func write(bool: Bool) { raw(bool ? "true" : "false") }

  mutating func write(integer: Int64) {
    if integer < 0 { raw("-") }
    write(digits: integer.magnitude, atLeast: 1)
  }

  /// Six decimals are finer than any sensor. JSON has no NaN or infinity, so those become null.
  mutating func write(number: Double) {
    guard number.isFinite else { return raw("null") }
    guard abs(number) < 1e12 else { return bytes.append(contentsOf: number.description.utf8) }
    let millionths = UInt64(abs(number) * 1e6 + 0.5)
    if number < 0 && millionths > 0 { raw("-") }
    write(digits: millionths / 1_000_000, atLeast: 1)
    raw(".")
    var (fraction, width) = (millionths % 1_000_000, 6)
    while width > 1 && fraction.isMultiple(of: 10) { (fraction, width) = (fraction / 10, width - 1) }
    write(digits: fraction, atLeast: width)
  }

  mutating func write(string: String) {
    raw("\"")
    for byte in string.utf8 {
      switch byte {
      case UInt8(ascii: "\""): raw("\\\"")
      case UInt8(ascii: "\\"): raw("\\\\")
      case UInt8(ascii: "\n"): raw("\\n")
      case ..<0x20, 0x7f:
        raw(byte < 0x10 ? "\\u000" : "\\u00")
        bytes.append(contentsOf: String(byte, radix: 16).utf8)
      default: bytes.append(byte)
      }
    }
    raw("\"")
  }

  private mutating func write(digits value: UInt64, atLeast width: Int) {
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 20) { digits in
      var (rest, start) = (value, digits.count)
      while rest > 0 || digits.count - start < width {
        start -= 1
        digits[start] = UInt8(ascii: "0") + UInt8(rest % 10)
        rest /= 10
      }
      bytes.append(contentsOf: UnsafeBufferPointer(rebasing: digits[start...]))
    }
  }
}
