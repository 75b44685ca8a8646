import PeekPopProtocol
import PeekPopSystem

/// A client on the main thread, until it subscribes or goes.
final class Connection {
  typealias Answer = Result<JSONValue, VarlinkError>

  /// What the daemon makes of a call.
  enum Response {
    case reply(JSONValue)
    /// The answer takes a while. The closure starts the work, and is given where to send the answer.
    case later((@escaping (Answer) -> Void) -> Void)
    /// The connection becomes a subscriber, which the closure is told of.
    case stream(Subscriber.Topic, started: (Subscriber) -> Void = { _ in })
  }

  /// How a turn ended.
  enum Outcome {
    case wantsAnotherTurn
    case waiting(for: Epoll.Events)
    case later((@escaping (Answer) -> Void) -> Void)
    case stream(Subscriber.Topic, started: (Subscriber) -> Void)
    case finished
  }

  let socket: FileDescriptor
  let peer: Peer
  private var framer = MessageFramer(limit: Request.maximumBytes)
  private var wantsReply = true
  /// At most one reply: nothing more is read from a client that does not read.
  private var unsent: [UInt8] = []
  private var isClosing = false

  init(socket: FileDescriptor, peer: Peer) {
    self.socket = socket
    self.peer = peer
  }

  /// Reads at most once and answers at most one call, so that a turn is short whatever the client sends.
  func takeTurn(_ respond: (Call, Peer) throws(VarlinkError) -> Response) -> Outcome {
    if let outcome = flush() { return outcome }
    let request: Request
    do {
      var next = try nextRequest()
      if next == nil {
        if let outcome = read() { return outcome }
        next = try nextRequest()
      }
      guard let next else { return .wantsAnotherTurn }
      request = next
    } catch {
      // After a message that is no request, nothing on this connection can be trusted to line up.
      unsent = error.message
      isClosing = true
      return flush() ?? .finished
    }
    wantsReply = !request.wantsNoReply
    do {
      switch try respond(Call(request), peer) {
      case .reply(let parameters): queue(.success(parameters))
      case .later(let start): return .later(start)
      case .stream(let topic, let started): return .stream(topic, started: started)
      }
    } catch {
      queue(.failure(error))
    }
    return flush() ?? .wantsAnotherTurn
  }

  /// Takes the answer to the last call, which goes out in this turn or the next.
  func queue(_ answer: Answer) {
    guard wantsReply else { return }
    switch answer {
    case .success(let parameters): unsent = replyMessage(parameters)
    case .failure(let error): unsent = error.message
    }
  }

  private func nextRequest() throws(VarlinkError) -> Request? {
    let message: [UInt8]?
    do { message = try framer.next() } catch { throw .invalidParameter("request") }
    return try message.map(Request.init(parsing:))
  }

  /// Nil if there were bytes to read.
  private func read() -> Outcome? {
    withUnsafeTemporaryAllocation(byteCount: 1024, alignment: 1) { chunk in
      switch socket.read(into: chunk) {
      case .bytes(0), .failed: return .finished
      case .wouldBlock: return .waiting(for: .readable)
      case .bytes(let count): framer.append(chunk[..<count])
      }
      return nil
    }
  }

  /// Nil if everything is sent and the connection goes on.
  private func flush() -> Outcome? {
    guard !unsent.isEmpty else { return nil }
    switch unsent.withUnsafeBytes(socket.send) {
    case .bytes(let count): unsent.removeFirst(count)
    case .wouldBlock: break
    case .failed: return .finished
    }
    return !unsent.isEmpty ? .waiting(for: .writable) : isClosing ? .finished : nil
  }
}
