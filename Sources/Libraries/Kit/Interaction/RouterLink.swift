import PeekPopProtocol
import PeekPopSystem

/// A router's way to the daemon and the clock, real or scripted.
protocol RouterLink: AnyObject {
  var descriptor: Int32 { get }
  var now: Microseconds { get }
  func readEvents() -> [DaemonEvent]
  func claim(_ press: Press, silent: Bool)
  func playDetent(during press: Press)
  func wake(at deadline: Microseconds?)
  func setForceStream(_ isWanted: Bool)
}

final class SocketLink: RouterLink {
  private let socketPath: String?
  private let epoll: Epoll
  private let presses: DaemonClient
  /// A connection of its own, so that switching it on and off disturbs no press.
  private var force: DaemonClient?
  private var timer: DeadlineTimer

  init(socketPath: String?) throws {
    self.socketPath = socketPath
    epoll = try Epoll()
    presses = try DaemonClient(socketPath: socketPath)
    timer = try DeadlineTimer()
    try epoll.add(presses.descriptor, token: 0)
    try epoll.add(timer.descriptor.raw, token: 0)
  }

  var descriptor: Int32 { epoll.descriptor.raw }
  var now: Microseconds { monotonicTime() }

  func readEvents() -> [DaemonEvent] {
    presses.readEvents()
      + (force?.readEvents() ?? []).filter {
        switch $0 {
        case .force, .forceUnavailable: true
        default: false
        }
      }
  }

  func claim(_ press: Press, silent: Bool) { silent ? presses.claimSilently(press) : presses.claim(press) }

  func playDetent(during press: Press) { presses.tick(during: press) }

  func wake(at deadline: Microseconds?) { timer.set(deadline) }

  func setForceStream(_ isWanted: Bool) {
    if isWanted, force == nil, let client = try? DaemonClient(socketPath: socketPath, forceStream: true) {
      if (try? epoll.add(client.descriptor, token: 0)) != nil { force = client }
    } else if !isWanted, let client = force {
      epoll.remove(client.descriptor)
      force = nil
    }
  }
}
