import Glibc
import PeekPopProtocol
import PeekPopSystem

package enum ClientError: Error, Equatable, CustomStringConvertible {
  case unreachable(SystemError)
  case disconnected
  case timedOut
  case malformed(String)
  /// The daemon answered with the Varlink error `name`.
  case refused(name: String, parameters: JSONValue)

  package var description: String {
    switch self {
    case .unreachable(let error): "\(error)"
    case .disconnected: "the daemon closed the connection"
    case .timedOut: "the daemon does not answer"
    case .malformed(let cause): "the daemon's reply makes no sense: \(cause)"
    case .refused(let name, let parameters):
      "the daemon refused: " + (parameters["explanation"].string ?? "\(name) \(parameters.text)")
    }
  }
}

/// One Varlink connection to the daemon. Only `call` and `reply` wait; the rest fits any event loop.
package final class DaemonConnection {
  /// `PEEKPOP_SOCKET`, else the default.
  package static var socketPath: String { environment("PEEKPOP_SOCKET") ?? defaultSocketPath }

  package let descriptor: FileDescriptor
  private var framer = MessageFramer(limit: 4 << 20)
  private var chunk = [UInt8](repeating: 0, count: 16384)

  package init(path: String = DaemonConnection.socketPath) throws(ClientError) {
    do { descriptor = try .connect(to: path) } catch { throw .unreachable(error) }
  }

  /// Sends a call to a method of `io.peekpop.Daemon`.
  package func send(
    _ method: String, _ parameters: JSONValue = [:], more: Bool = false, oneway: Bool = false
  ) throws(ClientError) {
    let request: JSONValue = [
      "method": "io.peekpop.Daemon." + method, "parameters": parameters, "more": more ? true : nil,
      "oneway": oneway ? true : nil,
    ]
    let bytes = Array(request.text.utf8) + [0]
    guard bytes.withUnsafeBytes(descriptor.send) != .bytes(bytes.count) else { return }
    // A daemon that turns a connection away says why before it closes.
    _ = try availableReply()
    throw .disconnected
  }

  package func subscribe(force: Bool = false) throws(ClientError) {
    try send("Subscribe", ["force": force], more: true)
  }

  /// Sends a call and waits for its reply's parameters.
  package func call(_ method: String, _ parameters: JSONValue = [:]) throws(ClientError) -> JSONValue {
    try send(method, parameters)
    return try reply()
  }

  package func reply(timeoutMilliseconds: Int32 = 5000) throws(ClientError) -> JSONValue {
    while true {
      if let reply = try availableReply() { return reply }
      guard descriptor.wait(for: POLLIN, timeoutMilliseconds: timeoutMilliseconds) else { throw .timedOut }
    }
  }

  /// The next event that this release knows. Ask until nil before waiting on the descriptor again.
  package func availableEvent() throws(ClientError) -> Event? {
    while let reply = try availableReply() {
      if let event = Event(json: reply["event"]) { return event }
    }
    return nil
  }

  /// The parameters of the next reply. Ask until nil before waiting on the descriptor again.
  package func availableReply() throws(ClientError) -> JSONValue? {
    guard let message = try availableMessage() else { return nil }
    let reply: JSONValue
    do { reply = try JSONValue(parsing: message) } catch { throw .malformed("\(error)") }
    if let name = reply["error"].string { throw .refused(name: name, parameters: reply["parameters"]) }
    return reply["parameters"]
  }

  private func availableMessage() throws(ClientError) -> [UInt8]? {
    while true {
      do { if let message = try framer.next() { return message } } catch { throw .malformed("it has no end") }
      switch chunk.withUnsafeMutableBytes(descriptor.read(into:)) {
      case .bytes(0), .failed: throw .disconnected
      case .bytes(let count): framer.append(chunk[..<count])
      case .wouldBlock: return nil
      }
    }
  }
}
