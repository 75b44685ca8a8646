/// Writes JSON into a buffer that is reused, so that encoding an event allocates nothing.
///
/// The buffer is managed by hand: appending to an `Array` piece by piece is a frame's largest cost.
package struct JSONWriter: ~Copyable {
  private var buffer: UnsafeMutableRawPointer
  private var capacity: Int
  private var count = 0

  package init(capacity: Int = 256) {
    self.capacity = capacity
    buffer = .allocate(byteCount: capacity, alignment: 1)
  }

  deinit { buffer.deallocate() }

  /// Valid until the next write.
  package var bytes: UnsafeRawBufferPointer { UnsafeRawBufferPointer(start: buffer, count: count) }
  var text: String { String(decoding: bytes, as: UTF8.self) }

  package mutating func clear() { count = 0 }

  /// Appends a line of plain text.
  package mutating func write(line: String) {
    write(plain: line)
    raw("\n")
  }

  /// Appends punctuation or a key as it stands.
  @inline(__always)
  mutating func raw(_ text: StaticString) {
    extend(by: text.utf8CodeUnitCount).copyMemory(from: text.utf8Start, byteCount: text.utf8CodeUnitCount)
  }

  mutating func write(_ value: JSONValue) {
    switch value {
    case .null: raw("null")
    case .bool(let value): raw(value ? "true" : "false")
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

  mutating func write(integer: Int64) {
    if integer < 0 { raw("-") }
    write(digits: integer.magnitude)
  }

  /// Six decimals are finer than any sensor. JSON has no NaN or infinity, so those become null.
  mutating func write(number: Double) {
    guard number.isFinite else { return raw("null") }
    guard abs(number) < 1e12 else { return write(plain: number.description) }
    let millionths = UInt64(Int64(abs(number) * 1e6 + 0.5))
    if number < 0 && millionths > 0 { raw("-") }
    write(digits: millionths / 1_000_000)
    raw(".")
    var fraction = UInt32(millionths % 1_000_000)
    var width = 6
    if fraction == 0 { return raw("0") }
    while fraction.isMultiple(of: 10) {
      fraction = fraction / 10
      width = width &- 1
    }
    write(digits: fraction, width: width)
  }

  /// Every control character is escaped, C1 and DEL too, so that the text is safe to show in a terminal.
  mutating func write(string: String) {
    var string = string
    raw("\"")
    string.withUTF8 { bytes in
      var previous: UInt8 = 0
      for byte in bytes {
        if previous == 0xc2 && byte < 0xa0 {
          // U+0080 to U+009F: the second byte is the code point, and the first is taken back.
          count &-= 1
          write(escaping: byte)
        } else if byte < 0x20 || byte == 0x7f || byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\") {
          write(escaping: byte)
        } else {
          write(byte: byte)
        }
        previous = byte
      }
    }
    raw("\"")
  }

  /// Appends a name from the protocol, which needs no escapes.
  @inline(__always)
  mutating func write(name: String) {
    var name = name
    raw("\"")
    name.withUTF8 {
      UnsafeMutableRawBufferPointer(start: extend(by: $0.count), count: $0.count).copyMemory(from: .init($0))
    }
    raw("\"")
  }

  private mutating func write(plain text: String) { for byte in text.utf8 { write(byte: byte) } }

  private mutating func write(escaping byte: UInt8) {
    switch byte {
    case UInt8(ascii: "\""): raw("\\\"")
    case UInt8(ascii: "\\"): raw("\\\\")
    case UInt8(ascii: "\n"): raw("\\n")
    default:
      let digits: StaticString = "0123456789abcdef"
      raw("\\u00")
      write(byte: digits.utf8Start[Int(byte >> 4)])
      write(byte: digits.utf8Start[Int(byte & 0xf)])
    }
  }

  @inline(__always)
  private mutating func write(digits value: UInt64) {
    var width = 1
    var limit = UInt64(10)
    while value >= limit {
      width = width &+ 1
      limit = limit &* 10
    }
    write(digits: value, width: width)
  }

  @inline(__always)
  private mutating func write<Value: FixedWidthInteger & UnsignedInteger>(digits value: Value, width: Int) {
    let start = extend(by: width)
    var rest = value
    var place = start + width
    while place > start {
      place -= 1
      place.storeBytes(of: UInt8(ascii: "0") &+ UInt8(truncatingIfNeeded: rest % 10), as: UInt8.self)
      rest /= 10
    }
  }

  @inline(__always)
  private mutating func write(byte: UInt8) { extend(by: 1).storeBytes(of: byte, as: UInt8.self) }

  /// Where the next `length` bytes go. Every write passes through here.
  @inline(__always)
  private mutating func extend(by length: Int) -> UnsafeMutableRawPointer {
    if length > capacity &- count { grow(toHold: count + length) }
    defer { count &+= length }
    return buffer + count
  }

  @inline(never)
  private mutating func grow(toHold needed: Int) {
    capacity = 2 * needed
    let larger = UnsafeMutableRawPointer.allocate(byteCount: capacity, alignment: 1)
    larger.copyMemory(from: buffer, byteCount: count)
    buffer.deallocate()
    buffer = larger
  }
}
