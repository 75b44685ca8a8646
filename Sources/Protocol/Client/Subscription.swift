import PeekPopProtocol
import PeekPopSystem

/// A stream from the daemon that waits for it to start and outlives its restarts. No call blocks. For one thread only.
///
/// Watch `descriptor` in any event loop. When it is readable, call `next()` until that returns nil.
package final class Subscription {
  package enum Topic: Equatable, Sendable {
    case presses
    case pressesAndForce
    /// For the haptics service, which says with this what each pad can do.
    case ticks([Actuator])
  }

  package enum Update: Equatable, Sendable {
    /// Each connection starts with a `ready`.
    case event(Event)
    case tick(Tick)
    /// The event nodes that the daemon reads. Each connection for ticks starts with this.
    case nodes([String])
    /// The force stream is switched off. The subscription goes on with presses alone.
    case forceRefused(ClientError)
    /// Open presses are over and device ids are void. It is not repeated while the cause stays the same.
    case disconnected(ClientError)
  }

  /// Another topic takes a new connection, with no `disconnected` in between.
  package var topic: Topic {
    didSet {
      guard topic != oldValue else { return }
      replaced = replaced ?? connection
      hangUp(retryingAfter: 0)
    }
  }

  private let path: String
  private let epoll: Epoll
  private var retry: DeadlineTimer
  private var backoff: Backoff
  private var connection: DaemonConnection?
  /// The last topic's connection stays open until the new one answers, so that the daemon sees no gap.
  private var replaced: DaemonConnection?
  private var isForceRefused = false
  private var reportedError: ClientError?
  private var openPresses: Set<Int> = []
  /// A streaming connection takes no calls, so each press that needs one gets a second connection until it ends.
  private var callConnections: [Int: DaemonConnection] = [:]

  /// Connects at the first `next()`, and fails only if the process is out of descriptors.
  ///
  /// - Parameter longestWait: The most time between two attempts to connect.
  package init(
    to topic: Topic = .presses, path: String = DaemonConnection.socketPath, longestWait: Microseconds = 1_000_000
  ) throws(SystemError) {
    self.topic = topic
    self.path = path
    backoff = Backoff(longest: longestWait)
    epoll = try Epoll()
    retry = try DeadlineTimer()
    try epoll.add(retry.descriptor.raw, token: 0)
    retry.set(monotonicTime())
  }

  /// Readable whenever `next()` has work to do. It stays the same across reconnects.
  package var descriptor: FileDescriptor { epoll.descriptor }

  package func next() -> Update? {
    do {
      if let due = retry.deadline, due <= monotonicTime() { try connect() }
      while let reply = try connection?.availableReply() {
        replaced = nil
        backoff.reset()
        reportedError = nil
        if let update = decode(reply) { return update }
      }
      return nil
    } catch {
      return recover(from: error)
    }
  }

  /// Says that this program handles `press`. With `silent`, the daemon plays no ticks of its own for it.
  package func claim(press: Int, silent: Bool = false) {
    send("Claim", ["press": press, "silent": silent], during: press)
  }

  /// Has the pad under `press` tick, if it can.
  package func play(_ pulse: Pulse, press: Int) {
    send("PlayPulse", ["pulse": pulse.rawValue, "press": press], during: press)
  }

  private func send(_ method: String, _ parameters: JSONValue, during press: Int) {
    guard openPresses.contains(press) else { return }
    do {
      let connection = try callConnections[press] ?? DaemonConnection(path: path)
      try connection.send(method, parameters, oneway: true)
      callConnections[press] = connection
    } catch {
      // These calls are worthless when late, so they are not tried again.
      callConnections[press] = nil
    }
  }

  private func connect() throws(ClientError) {
    retry.set(nil)
    let fresh = try DaemonConnection(path: path)
    switch topic {
    case .presses: try fresh.subscribe()
    case .pressesAndForce: try fresh.subscribe(force: !isForceRefused)
    case .ticks(let actuators): try fresh.send("ServeTicks", ["actuators": actuators], more: true)
    }
    do { try epoll.add(fresh.descriptor.raw, token: 0) } catch { throw .unreachable(error) }
    connection = fresh
  }

  /// Nil for what this release does not know.
  private func decode(_ reply: JSONValue) -> Update? {
    if let event = Event(json: reply["event"]) {
      if event.type == .begin, let press = event.press { openPresses.insert(press) }
      if event.type == .end, let press = event.press {
        openPresses.remove(press)
        callConnections[press] = nil
      }
      return .event(event)
    }
    return Tick(json: reply["tick"]).map(Update.tick) ?? reply["nodes"].array.map { .nodes($0.compactMap(\.string)) }
  }

  private func recover(from error: ClientError) -> Update? {
    replaced = nil
    hangUp(retryingAfter: backoff.next())
    // After any other error this is cleared, since the next daemon may have other settings.
    isForceRefused = error.isNotAllowed && topic == .pressesAndForce && !isForceRefused
    if isForceRefused { return .forceRefused(error) }
    guard error != reportedError else { return nil }
    reportedError = error
    return .disconnected(error)
  }

  private func hangUp(retryingAfter wait: Microseconds) {
    if let connection { epoll.remove(connection.descriptor.raw) }
    connection = nil
    openPresses = []
    callConnections = [:]
    retry.set(monotonicTime() + wait)
  }
}
