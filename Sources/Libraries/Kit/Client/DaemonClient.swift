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
    descriptor = subscriber.subscription.descriptor.raw
    self.subscriber = Mutex(subscriber)
  }

  /// The events that have arrived since the last call, perhaps none.
  public func readEvents() -> [DaemonEvent] { subscriber.withLock { $0.read() } }

  /// Says that this app handles `press`, so that desktop-wide bindings skip it. Call it at the begin.
  ///
  /// ``DaemonEvent/claimed(_:)`` confirms it. Nothing happens for a press that has ended.
  public func claim(_ press: Press) { claim(press, silent: false) }

  /// With `silent`, the daemon plays no ticks of its own for the press.
  package func claim(_ press: Press, silent: Bool) {
    subscriber.withLock { $0.subscription.claim(press: press.id, silent: silent) }
  }

  /// Has the pad under `press` tick, if it can.
  package func play(_ pulse: Pulse, during press: Press) {
    subscriber.withLock { $0.subscription.play(pulse, press: press.id) }
  }
}

/// Turns a subscription's updates into the public events.
private final class Subscriber {
  let subscription: Subscription
  private var translator = EventTranslator()

  init(path: String, wantsForce: Bool) throws(SystemError) {
    // An app may run for ever where no daemon is installed, so it asks seldom.
    subscription = try Subscription(to: wantsForce ? .pressesAndForce : .presses, path: path, longestWait: 5_000_000)
  }

  func read() -> [DaemonEvent] {
    var events: [DaemonEvent] = []
    while let update = subscription.next() {
      switch update {
      case .event(let event):
        events += translator.translate(event)
      case .forceRefused(let error):
        events.append(.forceUnavailable(cause: error.description))
      case .disconnected(let error):
        events += translator.disconnect(at: monotonicTime()) + [.disconnected(cause: error.description)]
      case .tick, .nodes:
        break
      }
    }
    return events
  }
}
