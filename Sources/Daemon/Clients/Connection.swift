import PeekPopProtocol
import PeekPopSystem

/// A client on the main thread, until it subscribes or goes.
final class Connection {
  enum Response {
    case reply(JSONValue)
    case subscribe(force: Bool)
  }

  enum Outcome: Equatable {
    case waiting(for: Epoll.Events)
    case subscribed(force: Bool)
    case finished
  }

  let socket: FileDescriptor
  let peer: Peer
  var watch: EventLoop.Registration?
  private var framer = MessageFramer(limit: Request.maximumBytes)
  /// At most one reply: nothing more is read from a client that does not read.
  private var unsent: [UInt8] = []
  private var isClosing = false

  init(socket: FileDescriptor, peer: Peer) {
    self.socket = socket
    self.peer = peer
  }

  /// Reads at most once, so that a client that never pauses takes turns with the others.
  func serve(_ respond: (Call, Peer) throws(VarlinkError) -> Response) -> Outcome {
    var mayRead = true
    while flush() {
      guard unsent.isEmpty else { return .waiting(for: .writable) }
      guard !isClosing else { break }
      do throws(VarlinkError) {
        if let request = try nextRequest() {
          if case .subscribe(let force) = answer(request, respond) { return .subscribed(force: force) }
        } else if mayRead {
          mayRead = false
          guard read() else { break }
        } else {
          return .waiting(for: .readable)
        }
      } catch {
        // After a message that is no request, nothing on this connection can be trusted to line up.
        unsent = error.message
        isClosing = true
      }
    }
    return .finished
  }

  private func nextRequest() throws(VarlinkError) -> Request? {
    let message: [UInt8]?
    do { message = try framer.next() } catch { throw .invalidParameter("request") }
    return try message.map(Request.init(parsing:))
  }

  private func answer(_ request: Request, _ respond: (Call, Peer) throws(VarlinkError) -> Response) -> Response? {
    do {
      let response = try respond(Call(request), peer)
      if case .reply(let parameters) = response, !request.wantsNoReply { unsent = replyMessage(parameters) }
      return response
    } catch {
      if !request.wantsNoReply { unsent = error.message }
      return nil
    }
  }

  /// False if the client has gone.
  private func read() -> Bool {
    withUnsafeTemporaryAllocation(byteCount: 1024, alignment: 1) { chunk in
      switch socket.read(into: chunk) {
      case .bytes(0), .failed: return false
      case .bytes(let count): framer.append(chunk[..<count])
      case .wouldBlock: break
      }
      return true
    }
  }

  /// False if the client has gone.
  private func flush() -> Bool {
    guard !unsent.isEmpty else { return true }
    switch unsent.withUnsafeBytes(socket.send) {
    case .bytes(let count): unsent.removeFirst(count)
    case .wouldBlock: break
    case .failed: return false
    }
    return true
  }
}
