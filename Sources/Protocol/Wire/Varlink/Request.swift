import CJSON

/// A Varlink call.
package struct Request: Equatable, Sendable {
  package static let maximumBytes = 64 << 10
  package static let maximumDepth: Int32 = 32

  package let method: String
  package let wantsMore: Bool
  package let wantsNoReply: Bool
  private let parameters: JSONValue

  /// Takes a message without its NUL.
  package init(parsing bytes: [UInt8]) throws(VarlinkError) {
    guard let call = JSONValue(untrusted: bytes), case .object = call else { throw .invalidParameter("request") }
    guard let method = call["method"].string else { throw .invalidParameter("method") }
    self.method = method
    parameters = call["parameters"]
    wantsMore = try call.optional("more", \.bool) ?? false
    wantsNoReply = try call.optional("oneway", \.bool) ?? false
  }

  /// The parameters, if there are none but these.
  package func parameters(named known: String...) throws(VarlinkError) -> JSONValue {
    if parameters == .null { return parameters }
    guard case .object(let members) = parameters else { throw .invalidParameter("parameters") }
    if let stranger = members.first(where: { !known.contains($0.key) }) { throw .invalidParameter(stranger.key) }
    return parameters
  }
}

extension JSONValue {
  package func optional<Value>(_ name: String, _ read: (JSONValue) -> Value?) throws(VarlinkError) -> Value? {
    self[name] == .null ? nil : try required(name, read)
  }

  package func required<Value>(_ name: String, _ read: (JSONValue) -> Value?) throws(VarlinkError) -> Value {
    guard let value = read(self[name]) else { throw .invalidParameter(name) }
    return value
  }

  fileprivate init?(untrusted bytes: [UInt8]) {
    guard bytes.count <= Request.maximumBytes, String(validating: bytes, as: UTF8.self) != nil,
      let tokener = json_tokener_new_ex(Request.maximumDepth)
    else { return nil }
    defer { json_tokener_free(tokener) }
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT)
    let text = bytes.map { CChar(truncatingIfNeeded: $0) } + [0]
    guard let root = json_tokener_parse_ex(tokener, text, Int32(text.count)) else { return nil }
    defer { json_object_put(root) }
    guard json_tokener_get_parse_end(tokener) == bytes.count else { return nil }
    self.init(node: root)
  }

  private init(node: OpaquePointer?) {
    switch json_object_get_type(node) {
    case json_type_boolean: self = .bool(json_object_get_boolean(node) != 0)
    case json_type_int: self = .integer(json_object_get_int64(node))
    case json_type_double: self = .number(json_object_get_double(node))
    case json_type_string:
      let text = UnsafeRawBufferPointer(
        start: json_object_get_string(node), count: Int(json_object_get_string_len(node)))
      self = .string(String(decoding: text, as: UTF8.self))
    case json_type_array:
      self = .array((0..<json_object_array_length(node)).map { JSONValue(node: json_object_array_get_idx(node, $0)) })
    case json_type_object:
      var members: [Member] = []
      var member = json_object_iter_begin(node)
      var end = json_object_iter_end(node)
      while json_object_iter_equal(&member, &end) == 0 {
        let key = String(cString: json_object_iter_peek_name(&member))
        members.append(Member(key: key, value: JSONValue(node: json_object_iter_peek_value(&member))))
        json_object_iter_next(&member)
      }
      self = .object(members)
    default: self = .null
    }
  }
}
