import CLinux
import Glibc
import PeekPopProtocol
import PeekPopSystem

/// Accepts clients, has their calls answered, and hands subscribers to the input thread.
final class Server {
  typealias Responder = (Call, Peer) throws(VarlinkError) -> Connection.Response

  private let listener: FileDescriptor
  private let loop: EventLoop
  private let input: InputThread
  private let log: Log
  private let respond: Responder
  private var census = Census(fileLimit: peekpop_raise_file_limit())
  private var connections: [Int: Connection] = [:]
  private var lastID = 0
  private var watch: EventLoop.Registration?
  private var pause: EventLoop.Registration?
  /// Refused clients stay connected for a moment, so that they can send their call and read the error.
  private var refused: [FileDescriptor] = []
  private var refusedExpiry: EventLoop.Registration?

  init(on listener: FileDescriptor, in loop: EventLoop, input: InputThread, log: Log, respond: @escaping Responder)
    throws(SystemError)
  {
    self.listener = listener
    self.loop = loop
    self.input = input
    self.log = log
    self.respond = respond
    watch = try loop.watch(listener.raw) { [unowned self] _ in accept() }
  }

  /// Closes a subscriber that the input thread has let go of.
  func close(_ subscriber: Subscriber) {
    if subscriber.state == .overflowed {
      log(.warning, "disconnected a subscriber of user \(subscriber.peer.user) that stopped reading")
    }
    census.remove(subscriber.id, of: subscriber.peer.user)
    subscriber.socket.close()
  }

  private func accept() {
    do {
      guard let socket = try listener.accept() else { return }
      try admit(socket, from: socket.peer())
    } catch {
      // The listener stays readable, so without a pause the loop would spin until a descriptor is free.
      log(.warning, "\(error)")
      watch?.wait(for: [])
      pause = loop.after(250_000) { [unowned self] in watch?.wait(for: .readable) }
    }
  }

  private func admit(_ socket: FileDescriptor, from peer: Peer) throws(SystemError) {
    switch census.verdict(for: peer.user) {
    case .admit: break
    case .admitAndEvict(let id): evict(id)
    case .refuse(let limit): return refuse(socket, from: peer, limit: limit)
    }
    lastID += 1
    let id = lastID
    let connection = Connection(socket: socket, peer: peer)
    connection.watch = try loop.watch(socket.raw) { [unowned self] _ in serve(id) }
    connections[id] = connection
    census.add(id, of: peer.user)
  }

  private func refuse(_ socket: FileDescriptor, from peer: Peer, limit: Int) {
    log(.warning, "refused a connection of user \(peer.user): the limit is \(limit)")
    _ = VarlinkError.tooManyConnections(limit: limit).message.withUnsafeBytes(socket.send)
    refused = refused.suffix(7) + [socket]
    refusedExpiry = loop.after(1_000_000) { [unowned self] in refused = [] }
  }

  private func evict(_ id: Int) {
    log(.warning, "closed a connection of the user who holds the most, to make room for another user")
    if connections[id] != nil { return finish(id) }
    if let subscriber = input.perform({ $0.removeSubscriber(id) }) { close(subscriber) }
  }

  private func serve(_ id: Int) {
    guard let connection = connections[id] else { return }
    switch connection.serve(respond) {
    case .waiting(let events):
      connection.watch?.wait(for: events)
    case .finished:
      finish(id)
    case .subscribed(let force):
      connection.watch = nil
      connections[id] = nil
      let subscriber = Subscriber(id: id, socket: connection.socket, peer: connection.peer, wantsForce: force)
      input.perform { $0.add(subscriber) }
    }
  }

  private func finish(_ id: Int) {
    guard let connection = connections.removeValue(forKey: id) else { return }
    connection.watch = nil
    census.remove(id, of: connection.peer.user)
    connection.socket.close()
  }
}
