import PeekPopClient
import PeekPopGLib
import PeekPopModel
import PeekPopProtocol
import PeekPopSystem

/// The daemon's events, from whenever it runs.
package final class DaemonTrigger: TriggerSource {
  package var onEvents: ([TriggerEvent]) -> Void = { _ in }
  /// Gets each event before the session does.
  package var observe: (Event) -> Void = { _ in }

  private let subscription: Subscription
  private let log: Log
  private var reading: Registration?

  package init(log: Log) throws(SystemError) {
    self.log = log
    subscription = try Subscription()
    reading = .whenReadable(subscription.descriptor.raw) { [unowned self] in
      onEvents(AnyIterator(subscription.next).compactMap(event))
    }
  }

  private func event(for update: Subscription.Update) -> TriggerEvent? {
    switch update {
    case .event(let event):
      if event.type == .ready { log(.info, "connected to \(DaemonConnection.socketPath)") }
      observe(event)
      return .daemon(event)
    case .disconnected(let error):
      log(.warning, "waiting for the daemon: \(error)")
      return .daemonLost
    case .tick, .nodes, .forceRefused:
      return nil
    }
  }
}
