/// An error of `org.varlink.service` or of the daemon's interface.
package struct VarlinkError: Error, Equatable {
  package let name: String
  package let parameters: JSONValue

  package static func invalidParameter(_ name: String) -> Self { standard("InvalidParameter", ["parameter": name]) }
  package static let expectedMore = standard("ExpectedMore", [:])
  package static func noSuchPress(_ press: Int) -> Self { ours("NoSuchPress", ["press": press]) }
  package static func notAllowed(_ why: String) -> Self { ours("NotAllowed", ["explanation": why]) }
  package static func cannotTick(_ why: String) -> Self { ours("CannotTick", ["explanation": why]) }
  package static func tooManyConnections(limit: Int) -> Self { ours("TooManyConnections", ["limit": limit]) }
  package static func invalidConfiguration(_ why: String) -> Self { ours("InvalidConfiguration", ["explanation": why]) }

  /// The message, NUL included.
  package var message: [UInt8] { Array((["error": name, "parameters": parameters] as JSONValue).text.utf8) + [0] }

  static func standard(_ name: String, _ parameters: JSONValue) -> Self {
    Self(name: "\(Interface.service.name).\(name)", parameters: parameters)
  }

  private static func ours(_ name: String, _ parameters: JSONValue) -> Self {
    Self(name: "\(Interface.daemon.name).\(name)", parameters: parameters)
  }
}

/// The message, NUL included, that answers a call.
package func replyMessage(_ parameters: JSONValue, continues: Bool = false) -> [UInt8] {
  Array((["parameters": parameters, "continues": continues ? true : nil] as JSONValue).text.utf8) + [0]
}
