import PeekPopClient
import PeekPopProtocol
import PeekPopSystem
import Synchronization

/// A subscription to the daemon that outlives the daemon's absence and its restarts.
///
/// Read it in one of two ways: iterate over ``events``, or watch ``descriptor`` in a main loop and call
/// ``readEvents()``. No call blocks. An app with views wants a ``PressRouter`` instead, which has a client inside.
public final class DaemonClient: Sendable {
  /// Readable whenever ``readEvents()`` has work to do. It stays the same across reconnects; do not close it.
  public let descriptor: Int32
  private let subscriber: Mutex<Subscriber>

  /// Makes a client, which connects when it is first read.
  ///
  /// - Parameters:
  ///   - socketPath: By default `PEEKPOP_SOCKET`, else `/run/peekpop/socket`.
  ///   - forceStream: Whether to get ``DaemonEvent/force(_:)`` for every touch as well.
  /// - Throws: Only if the process is out of descriptors or memory. A missing daemon is no error.
  public init(socketPath: String? = nil, forceStream: Bool = false) throws {
    let subscriber = try Subscriber(path: socketPath ?? DaemonConnection.socketPath, wantsForce: forceStream)
    descriptor = subscriber.epoll.descriptor.raw
    self.subscriber = Mutex(subscriber)
  }

  /// The events that have arrived since the last call, perhaps none.
  public func readEvents() -> [DaemonEvent] { subscriber.withLock { $0.read() } }

  /// Says that this app handles `press`, so that desktop-wide bindings skip it. Call it at the begin.
  ///
  /// ``DaemonEvent/claimed(_:)`` confirms it. Nothing happens for a press that has ended.
  public func claim(_ press: Press) { subscriber.withLock { $0.claim(press.id) } }
}

/// Waits that double from a tenth of a second up to five seconds.
struct Backoff {
  private var wait: Microseconds = 100_000

  mutating func next() -> Microseconds {
    defer { wait = min(wait * 2, 5_000_000) }
    return wait
  }
}

private final class Subscriber {
  let epoll: Epoll
  private let path: String
  private let wantsForce: Bool
  private var retry: DeadlineTimer
  private var backoff = Backoff()
  private var connection: DaemonConnection?
  private var isForceRefused = false
  private var reportedCause: String?
  private var translator = EventTranslator()
  /// Each stays open until its press ends, so that the daemon never sees the hang-up before the call.
  private var claims: [Press.ID: DaemonConnection] = [:]

  init(path: String, wantsForce: Bool) throws(SystemError) {
    self.path = path
    self.wantsForce = wantsForce
    epoll = try Epoll()
    retry = try DeadlineTimer()
    try epoll.add(retry.descriptor.raw, token: 0)
    retry.set(monotonicTime())
  }

  func read() -> [DaemonEvent] {
    var events: [DaemonEvent] = []
    do {
      if let due = retry.deadline, due <= monotonicTime() { try connect() }
      while let event = try connection?.availableEvent() {
        if event.type == .ready {
          backoff = Backoff()
          reportedCause = nil
        }
        events += translator.translate(event)
      }
    } catch {
      events += disconnect(because: error)
    }
    claims = claims.filter { translator.isOpen($0.key) }
    return events
  }

  func claim(_ press: Press.ID) {
    guard translator.isOpen(press), claims[press] == nil, let line = try? DaemonConnection(path: path) else { return }
    if (try? line.send("Claim", ["press": press], oneway: true)) != nil { claims[press] = line }
  }

  private func connect() throws(ClientError) {
    retry.set(nil)
    let fresh = try DaemonConnection(path: path)
    try fresh.subscribe(force: wantsForce && !isForceRefused)
    do { try epoll.add(fresh.descriptor.raw, token: 0) } catch { throw .unreachable(error) }
    connection = fresh
  }

  private func disconnect(because error: ClientError) -> [DaemonEvent] {
    if let connection { epoll.remove(connection.descriptor.raw) }
    connection = nil
    let now = monotonicTime()
    let endings = translator.disconnect(at: now)
    if case .refused("io.peekpop.Daemon.NotAllowed", _) = error, wantsForce, !isForceRefused {
      isForceRefused = true
      retry.set(now + backoff.next())
      return endings + [.forceUnavailable(cause: error.description)]
    }
    // The next daemon may have other settings.
    isForceRefused = false
    retry.set(now + backoff.next())
    defer { reportedCause = error.description }
    return endings + (reportedCause == error.description ? [] : [.disconnected(cause: error.description)])
  }
}
