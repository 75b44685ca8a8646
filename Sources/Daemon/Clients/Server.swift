import CLinux
import Glibc
import PeekPopProtocol
import PeekPopSystem

protocol ServerDelegate: AnyObject {
  var policy: AccessPolicy { get }
  func respond(to call: Call, from peer: Peer) throws(VarlinkError) -> Connection.Response
  func subscriberClosed(_ subscriber: Subscriber)
}

/// Accepts clients, has their calls answered in turns, and hands subscribers to the input thread.
///
/// However many clients there are, the main loop sees one descriptor and one alarm. It rings alarms after it has served
/// descriptors, and each ring is a short slice of work. So logind and signals always go before clients.
final class Server {
  /// A slice ends with the first turn that takes it past this.
  private static let slice: Microseconds = 500
  /// The other tokens are connections' ids.
  private static let listenerToken: UInt64 = 0

  /// Without the haptics service.
  private(set) var subscriberCount = 0

  private let listener: FileDescriptor
  private let loop: EventLoop
  private let input: InputThread
  private let log: Log
  private unowned let delegate: any ServerDelegate
  /// The listener, and the connections that wait for their socket.
  private let sockets: Epoll
  private var quota = ConnectionQuota(fileLimit: peekpop_raise_file_limit())
  private var turns = Turns()
  private var connections: [Int: Connection] = [:]
  private var lastID = 0
  private var watch: EventLoop.Registration?
  private var nextSlice: EventLoop.Registration?
  private var acceptPause: EventLoop.Registration?
  /// Refused clients stay connected for a moment, so that they can send their call and read the error.
  private var refused: [FileDescriptor] = []
  private var refusedExpiry: EventLoop.Registration?

  init(on listener: FileDescriptor, in loop: EventLoop, input: InputThread, log: Log, delegate: any ServerDelegate)
    throws(SystemError)
  {
    self.listener = listener
    self.loop = loop
    self.input = input
    self.log = log
    self.delegate = delegate
    sockets = try Epoll()
    try sockets.add(listener.raw, token: Self.listenerToken)
    watch = try loop.watch(sockets.descriptor.raw) { [unowned self] _ in scheduleSlice() }
  }

  /// Closes a subscriber that the input thread has let go of.
  func close(_ subscriber: Subscriber) {
    if subscriber.state == .overflowed {
      log(.warning, "disconnected a subscriber of user \(subscriber.peer.user) that stopped reading")
    }
    if subscriber.topic != .ticks { subscriberCount -= 1 }
    release(subscriber.id, of: subscriber.peer.user)
    delegate.subscriberClosed(subscriber)
    subscriber.socket.close()
  }

  private func scheduleSlice() {
    nextSlice = nextSlice ?? loop.after(0) { [unowned self] in runSlice() }
  }

  private func runSlice() {
    nextSlice = nil
    collectReady()
    let end = monotonicTime() + Self.slice
    while monotonicTime() < end, let (id, user) = turns.next() {
      let start = monotonicTime()
      let hasMore = serve(id)
      turns.finish(id, of: user, after: monotonicTime() - start, hasMore: hasMore)
    }
    if !turns.isEmpty { scheduleSlice() }
  }

  /// Puts every connection that is ready into the queue, new ones too. Each is reported once, so this ends.
  private func collectReady() {
    var hasAccepted = false
    var mayHaveMore = true
    while mayHaveMore {
      mayHaveMore = false
      sockets.wait(timeoutMilliseconds: 0) { token, _ in
        if token == Self.listenerToken {
          guard !hasAccepted else { return }
          hasAccepted = true
          acceptWaiting()
        } else if let connection = connections[Int(token)] {
          turns.add(Int(token), of: connection.peer.user)
        }
        mayHaveMore = true
      }
    }
  }

  private func acceptWaiting() {
    let end = monotonicTime() + Self.slice
    do {
      while let socket = try listener.accept() {
        try admit(socket, from: socket.peer())
        if monotonicTime() >= end { return }
      }
    } catch {
      // The listener stays readable, so without a pause the loop would spin until a descriptor is free.
      log(.warning, "\(error)")
      sockets.change(listener.raw, token: Self.listenerToken, to: [])
      acceptPause = loop.after(250_000) { [unowned self] in
        sockets.change(listener.raw, token: Self.listenerToken, to: .readable)
      }
    }
  }

  private func admit(_ socket: FileDescriptor, from peer: Peer) throws(SystemError) {
    switch quota.verdict(for: peer, under: delegate.policy) {
    case .admit: break
    case .admitAndEvict(let id): evict(id)
    case .refuse(let limit): return refuse(socket, from: peer, limit: limit)
    }
    lastID += 1
    try sockets.add(socket.raw, token: UInt64(lastID), for: [.readable, .once])
    connections[lastID] = Connection(socket: socket, peer: peer)
    quota.add(lastID, of: peer)
  }

  private func refuse(_ socket: FileDescriptor, from peer: Peer, limit: Int) {
    log(.warning, "refused a connection of user \(peer.user): the limit is \(limit)")
    _ = VarlinkError.tooManyConnections(limit: limit).message.withUnsafeBytes(socket.send)
    refused = refused.suffix(7) + [socket]
    refusedExpiry = loop.after(1_000_000) { [unowned self] in refused = [] }
  }

  private func evict(_ id: Int) {
    log(.warning, "connections are scarce: closed one to make room for another user")
    if connections[id] != nil { return finish(id) }
    if let subscriber = input.perform({ $0.removeSubscriber(id) }) { close(subscriber) }
  }

  /// Gives a connection one turn. True if it wants another.
  private func serve(_ id: Int) -> Bool {
    guard let connection = connections[id] else { return false }
    switch connection.takeTurn(delegate.respond) {
    case .wantsAnotherTurn:
      return true
    case .waiting(let events):
      sockets.change(connection.socket.raw, token: UInt64(id), to: [events, .once])
    case .later(let start):
      start { [unowned self] in resume(id, with: $0) }
    case .stream(let topic, let started):
      detach(id)
      let subscriber = Subscriber(id: id, socket: connection.socket, peer: connection.peer, topic: topic)
      if topic != .ticks { subscriberCount += 1 }
      input.perform { $0.add(subscriber) }
      started(subscriber)
    case .finished:
      finish(id)
    }
    return false
  }

  private func resume(_ id: Int, with answer: Connection.Answer) {
    guard let connection = connections[id] else { return }
    connection.queue(answer)
    sockets.change(connection.socket.raw, token: UInt64(id), to: [.writable, .once])
  }

  private func finish(_ id: Int) {
    guard let connection = detach(id) else { return }
    release(id, of: connection.peer.user)
    connection.socket.close()
  }

  /// Stops serving a connection on this thread.
  @discardableResult
  private func detach(_ id: Int) -> Connection? {
    guard let connection = connections.removeValue(forKey: id) else { return nil }
    sockets.remove(connection.socket.raw)
    turns.remove(id, of: connection.peer.user)
    return connection
  }

  private func release(_ id: Int, of user: uid_t) {
    quota.remove(id, of: user)
    if quota.held(by: user) == 0 { turns.remove(user: user) }
  }
}
