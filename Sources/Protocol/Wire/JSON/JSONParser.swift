package struct JSONError: Error, Equatable, CustomStringConvertible {
  package let offset: Int
  package let cause: String

  package var description: String { "invalid JSON at byte \(offset + 1): \(cause)" }
}

package enum JSONDialect: Sendable {
  case standard
  /// What clients may send to the daemon. It nests less deeply, and has some slips that common encoders and shell
  /// scripts make: `NaN` and `Infinity`, numbers out of range, control characters and lone surrogates in strings, and
  /// keys in single quotes.
  case request

  fileprivate var maximumDepth: Int { self == .request ? 32 : 64 }
}

extension JSONValue {
  /// Parses one document, in time that grows only with its length.
  package init(parsing bytes: some Sequence<UInt8>, as dialect: JSONDialect = .standard) throws(JSONError) {
    var parser = JSONParser(bytes: Array(bytes), dialect: dialect)
    self = try parser.document()
  }
}

private struct JSONParser {
  let bytes: [UInt8]
  let dialect: JSONDialect
  var offset = 0

  private var isLenient: Bool { dialect == .request }

  /// The next byte as a character, and NUL at the end.
  private var next: Unicode.Scalar { Unicode.Scalar(offset < bytes.count ? bytes[offset] : 0) }

  mutating func document() throws(JSONError) -> JSONValue {
    let value = try value(depth: 0)
    skipSpace()
    guard offset == bytes.count else { throw failure("text after the end") }
    return value
  }

  private mutating func value(depth: Int) throws(JSONError) -> JSONValue {
    guard depth < dialect.maximumDepth else { throw failure("nested more than \(dialect.maximumDepth) deep") }
    skipSpace()
    switch next {
    case "{": return try object(depth: depth)
    case "[": return try array(depth: depth)
    case "\"": return .string(try string())
    case "t" where take("true"): return .bool(true)
    case "f" where take("false"): return .bool(false)
    case "n" where take("null"): return .null
    case "N" where isLenient && take("NaN"): return .number(.nan)
    case "I" where isLenient && take("Infinity"): return .number(.infinity)
    case "-" where isLenient && take("-Infinity"): return .number(-.infinity)
    case "-", "0"..."9": return try number()
    default: throw failure("expected a value")
    }
  }

  private mutating func object(depth: Int) throws(JSONError) -> JSONValue {
    offset += 1
    var members: [JSONValue.Member] = []
    if token("}") { return .object(members) }
    repeat {
      let key = try key()
      guard token(":") else { throw failure("expected ':'") }
      members.append(.init(key: key, value: try value(depth: depth + 1)))
    } while token(",")
    guard token("}") else { throw failure("expected ',' or '}'") }
    return .object(members)
  }

  private mutating func key() throws(JSONError) -> String {
    skipSpace()
    guard next == "\"" || (isLenient && next == "'") else { throw failure("expected a key in double quotes") }
    let key = try string()
    // A request's key is a C string, and ends at a NUL.
    guard isLenient, let end = key.utf8.firstIndex(of: 0) else { return key }
    return String(decoding: key.utf8[..<end], as: UTF8.self)
  }

  private mutating func array(depth: Int) throws(JSONError) -> JSONValue {
    offset += 1
    var values: [JSONValue] = []
    if token("]") { return .array(values) }
    repeat { values.append(try value(depth: depth + 1)) } while token(",")
    guard token("]") else { throw failure("expected ',' or ']'") }
    return .array(values)
  }

  private mutating func number() throws(JSONError) -> JSONValue {
    let start = offset
    let isNegative = take("-")
    let firstDigit = offset
    var integer: Int64? = 0
    while case "0"..."9" = next {
      let digit = Int64(next.value) - 0x30
      integer = integer.flatMap { Int64(exactly: Int128($0) * 10 + Int128(isNegative ? -digit : digit)) }
      offset += 1
    }
    let lastDigit = offset
    while isInNumber(next) { offset += 1 }
    if offset == lastDigit && offset > firstDigit {
      let hasLeadingZero = bytes[start] == UInt8(ascii: "0") && integer != 0
      guard !hasLeadingZero else { throw JSONError(offset: start, cause: "a number may not start with 0") }
      if let integer { return .integer(integer) }
      if isLenient { return .integer(isNegative ? .min : .max) }
    }
    guard let number = Double(String(decoding: bytes[start..<offset], as: UTF8.self)), number.isFinite || isLenient
    else { throw JSONError(offset: start, cause: "expected a value") }
    return .number(number)
  }

  private func isInNumber(_ character: Unicode.Scalar) -> Bool {
    switch character {
    case "0"..."9", "+", "-", ".", "e", "E": true
    default: false
    }
  }

  /// Starts at the opening quote.
  private mutating func string() throws(JSONError) -> String {
    let quote = next
    offset += 1
    var unescaped: [UInt8] = []
    var start = offset
    while next != quote {
      guard offset < bytes.count, isLenient || next >= " " else { throw failure("the string has no closing quote") }
      offset += 1
      guard bytes[offset - 1] == UInt8(ascii: "\\") else { continue }
      unescaped += bytes[start..<offset - 1]
      UTF8.encode(try escape()) { unescaped.append($0) }
      start = offset
    }
    let text = unescaped.isEmpty ? bytes[start..<offset] : (unescaped + bytes[start..<offset])[...]
    guard let string = String(validating: text, as: UTF8.self) else { throw failure("the string is not UTF-8") }
    offset += 1
    return string
  }

  /// Starts after the backslash.
  private mutating func escape() throws(JSONError) -> Unicode.Scalar {
    let scalar: Unicode.Scalar
    switch next {
    case "\"", "\\", "/": scalar = next
    case "b": scalar = "\u{8}"
    case "f": scalar = "\u{c}"
    case "n": scalar = "\n"
    case "r": scalar = "\r"
    case "t": scalar = "\t"
    default: return try unicodeEscape()
    }
    offset += 1
    return scalar
  }

  private mutating func unicodeEscape() throws(JSONError) -> Unicode.Scalar {
    guard take("u"), var code = codeUnit() else { throw failure("unknown escape") }
    let end = offset
    if (0xd800..<0xdc00).contains(code), take("\\u"), let low = codeUnit(), (0xdc00..<0xe000).contains(low) {
      code = 0x10000 + (code - 0xd800) << 10 + (low - 0xdc00)
    } else {
      offset = end
    }
    if let scalar = Unicode.Scalar(code) { return scalar }
    guard isLenient else { throw failure("half of a surrogate pair") }
    return "\u{fffd}"
  }

  /// Four hexadecimal digits.
  private mutating func codeUnit() -> UInt32? {
    var code: UInt32 = 0
    for _ in 0..<4 {
      switch next {
      case "0"..."9": code = code * 16 + (next.value & 0xf)
      case "a"..."f", "A"..."F": code = code * 16 + (next.value & 0xf) + 9
      default: return nil
      }
      offset += 1
    }
    return code
  }

  private mutating func token(_ character: Unicode.Scalar) -> Bool {
    skipSpace()
    guard next == character else { return false }
    offset += 1
    return true
  }

  private mutating func take(_ text: StaticString) -> Bool {
    let length = text.utf8CodeUnitCount
    guard length <= bytes.count - offset else { return false }
    for index in 0..<length where bytes[offset + index] != text.utf8Start[index] { return false }
    offset += length
    return true
  }

  private mutating func skipSpace() {
    while next == " " || next == "\n" || next == "\t" || next == "\r" { offset += 1 }
  }

  private func failure(_ cause: String) -> JSONError { JSONError(offset: offset, cause: cause) }
}
