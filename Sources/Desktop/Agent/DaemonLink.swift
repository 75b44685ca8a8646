import PeekPopClient
import PeekPopProtocol
import PeekPopSystem

/// A subscription that waits for the daemon and outlives its restarts.
final class DaemonLink {
  private static let shortestPause: Microseconds = 50_000
  private static let longestPause: Microseconds = 1_000_000

  /// When to try again. Nil while connected.
  private(set) var deadline: Microseconds? = 0

  private let epoll: Epoll
  private let log: Log
  private var connection: DaemonConnection?
  private var pause = shortestPause
  private var hasReportedLoss = false

  init(epoll: Epoll, log: Log) {
    self.epoll = epoll
    self.log = log
  }

  /// Ask until nil before waiting again.
  func nextEvent() -> Event? {
    do {
      if let deadline, deadline <= monotonicTime() { try connect() }
      let event = try connection?.availableEvent()
      if event?.type == .ready {
        pause = Self.shortestPause
        hasReportedLoss = false
        log(.info, "connected to \(DaemonConnection.socketPath)")
      }
      return event
    } catch {
      retryLater(after: error)
      return nil
    }
  }

  private func connect() throws {
    let fresh = try DaemonConnection()
    try fresh.subscribe()
    try epoll.add(fresh.descriptor.raw, token: 0)
    connection = fresh
    deadline = nil
  }

  private func retryLater(after error: any Error) {
    if !hasReportedLoss { log(.warning, "waiting for the daemon: \(error)") }
    if let connection { epoll.remove(connection.descriptor.raw) }
    connection = nil
    deadline = monotonicTime() + pause
    hasReportedLoss = true
    pause = min(pause * 2, Self.longestPause)
  }
}
