/// A JSON document. Objects keep their members in order, so that output is stable.
package enum JSONValue: Equatable, Sendable {
  case null
  case bool(Bool)
  case integer(Int64)
  case number(Double)
  case string(String)
  case array([JSONValue])
  case object([Member])

  package struct Member: Equatable, Sendable {
    package var key: String
    package var value: JSONValue

    package init(key: String, value: JSONValue) {
      self.key = key
      self.value = value
    }
  }

  /// The member of that name, or `null`.
  package subscript(key: String) -> JSONValue {
    guard case .object(let members) = self else { return .null }
    return members.last { $0.key.hasSameBytes(as: key) }?.value ?? .null
  }

  package var bool: Bool? { if case .bool(let value) = self { value } else { nil } }
  package var integer: Int64? { if case .integer(let value) = self { value } else { nil } }
  package var string: String? { if case .string(let value) = self { value } else { nil } }
  package var array: [JSONValue]? { if case .array(let values) = self { values } else { nil } }
  package var int: Int? { integer.flatMap { Int(exactly: $0) } }
  package var double: Double? { if case .number(let value) = self { value } else { integer.map(Double.init) } }

  /// The case that this string names, or nil for one that this release does not know.
  package func named<Case: RawRepresentable<String>>() -> Case? {
    // No name is long, and a long text can be slow to compare; see `hasSameBytes`.
    string.flatMap { $0.utf8.count <= 64 ? Case(rawValue: $0) : nil }
  }

  /// The document on one line.
  package var text: String {
    var writer = JSONWriter()
    writer.write(self)
    return writer.text
  }
}

/// A value with a JSON form.
package protocol JSONRepresentable {
  var json: JSONValue { get }
}

extension JSONValue: ExpressibleByDictionaryLiteral, JSONRepresentable {
  /// An object of the members that are not nil.
  package init(dictionaryLiteral members: (String, (any JSONRepresentable)?)...) {
    self = .object(members.compactMap { key, value in value.map { Member(key: key, value: $0.json) } })
  }

  package var json: JSONValue { self }
}

extension Bool: JSONRepresentable { package var json: JSONValue { .bool(self) } }
extension Int: JSONRepresentable { package var json: JSONValue { .integer(Int64(self)) } }
extension Int64: JSONRepresentable { package var json: JSONValue { .integer(self) } }
extension Double: JSONRepresentable { package var json: JSONValue { .number(self) } }
extension String: JSONRepresentable { package var json: JSONValue { .string(self) } }
extension Array: JSONRepresentable where Element: JSONRepresentable {
  package var json: JSONValue { .array(map(\.json)) }
}

extension String {
  /// For text from a stranger. `==` and hashing first put combining marks in order, which takes quadratic time.
  package func hasSameBytes(as other: String) -> Bool {
    utf8.count == other.utf8.count && utf8.elementsEqual(other.utf8)
  }
}
