package struct JSONError: Error, Equatable, CustomStringConvertible {
  package let offset: Int
  package let cause: String

  package var description: String { "invalid JSON at byte \(offset + 1): \(cause)" }
}

extension JSONValue {
  /// Parses one document. This serves the client side, which may link no library beyond libc.
  package init(parsing bytes: some Sequence<UInt8>) throws(JSONError) {
    var parser = JSONParser(bytes: Array(bytes))
    self = try parser.document()
  }
}

private struct JSONParser {
  static let maximumDepth = 64

  let bytes: [UInt8]
  var offset = 0

  private var next: UInt8? { offset < bytes.count ? bytes[offset] : nil }

  mutating func document() throws(JSONError) -> JSONValue {
    let value = try value(depth: 0)
    skipSpace()
    guard next == nil else { throw failure("text after the end") }
    return value
  }

  private mutating func value(depth: Int) throws(JSONError) -> JSONValue {
    guard depth < Self.maximumDepth else { throw failure("nested more than \(Self.maximumDepth) deep") }
    if token("{") { return try object(depth: depth) }
    if token("[") { return try array(depth: depth) }
    if take("\"") { return .string(try string()) }
    if take("true") { return .bool(true) }
    if take("false") { return .bool(false) }
    if take("null") { return .null }
    return try number()
  }

  private mutating func object(depth: Int) throws(JSONError) -> JSONValue {
    var members: [JSONValue.Member] = []
    if token("}") { return .object(members) }
    repeat {
      guard token("\"") else { throw failure("expected a key in double quotes") }
      let key = try string()
      guard token(":") else { throw failure("expected ':'") }
      members.append(.init(key: key, value: try value(depth: depth + 1)))
    } while token(",")
    guard token("}") else { throw failure("expected ',' or '}'") }
    return .object(members)
  }

  private mutating func array(depth: Int) throws(JSONError) -> JSONValue {
    var values: [JSONValue] = []
    if token("]") { return .array(values) }
    repeat { values.append(try value(depth: depth + 1)) } while token(",")
    guard token("]") else { throw failure("expected ',' or ']'") }
    return .array(values)
  }

  private mutating func number() throws(JSONError) -> JSONValue {
    let start = offset
    while let byte = next, "0123456789+-.eE".utf8.contains(byte) { offset += 1 }
    let text = String(decoding: bytes[start..<offset], as: UTF8.self)
    if let integer = Int64(text) { return .integer(integer) }
    if let number = Double(text), number.isFinite { return .number(number) }
    throw JSONError(offset: start, cause: "expected a value")
  }

  private mutating func string() throws(JSONError) -> String {
    var text: [UInt8] = []
    while !take("\"") {
      guard let byte = next, byte >= 0x20 else { throw failure("the string has no closing quote") }
      offset += 1
      if byte == UInt8(ascii: "\\") { text += try escape().utf8 } else { text.append(byte) }
    }
    guard let string = String(validating: text, as: UTF8.self) else { throw failure("the string is not UTF-8") }
    return string
  }

  private mutating func escape() throws(JSONError) -> Unicode.Scalar {
    let escapes = zip("\"\\/bfnrt".utf8, "\"\\/\u{8}\u{c}\n\r\t".unicodeScalars)
    if let (_, scalar) = escapes.first(where: { $0.0 == next }) {
      offset += 1
      return scalar
    }
    guard take("u"), var code = codeUnit() else { throw failure("unknown escape") }
    if (0xd800..<0xdc00).contains(code), take("\\u"), let low = codeUnit(), (0xdc00..<0xe000).contains(low) {
      code = 0x10000 + (code - 0xd800) << 10 + (low - 0xdc00)
    }
    guard let scalar = Unicode.Scalar(code) else { throw failure("half of a surrogate pair") }
    return scalar
  }

  private mutating func codeUnit() -> UInt32? {
    let digits = String(decoding: bytes[offset...].prefix(4), as: UTF8.self)
    guard digits.utf8.count == 4, digits.allSatisfy(\.isHexDigit) else { return nil }
    offset += 4
    return UInt32(digits, radix: 16)
  }

  private mutating func token(_ text: String) -> Bool {
    skipSpace()
    return take(text)
  }

  private mutating func take(_ text: String) -> Bool {
    guard bytes[offset...].starts(with: text.utf8) else { return false }
    offset += text.utf8.count
    return true
  }

  private mutating func skipSpace() {
    while let byte = next, " \t\r\n".utf8.contains(byte) { offset += 1 }
  }

  private func failure(_ cause: String) -> JSONError { JSONError(offset: offset, cause: cause) }
}
