/// A Varlink call.
package struct Request: Equatable, Sendable {
  package static let maximumBytes = 64 << 10

  package let method: String
  package let wantsMore: Bool
  package let wantsNoReply: Bool
  private let parameters: JSONValue

  /// Takes a message without its NUL.
  package init(parsing bytes: [UInt8]) throws(VarlinkError) {
    guard bytes.count <= Self.maximumBytes, let call = try? JSONValue(parsing: bytes, as: .request), case .object = call
    else { throw .invalidParameter("request") }
    guard let method = call["method"].string else { throw .invalidParameter("method") }
    self.method = method
    parameters = call["parameters"]
    wantsMore = try call.optional("more", \.bool) ?? false
    wantsNoReply = try call.optional("oneway", \.bool) ?? false
  }

  var wantsStream: Bool { wantsMore && !wantsNoReply }

  /// The parameters, if there are none but these.
  package func parameters(named known: String...) throws(VarlinkError) -> JSONValue {
    if parameters == .null { return parameters }
    guard case .object(let members) = parameters else { throw .invalidParameter("parameters") }
    if let stranger = members.first(where: { !known.contains(where: $0.key.hasSameBytes) }) {
      throw .invalidParameter(stranger.key)
    }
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
}
