import CSystemd
import PeekPopSystem

/// What the daemon tells systemd. Without systemd all of it does nothing.
final class ServiceManager {
  enum State: String {
    case ready = "READY=1"
    case reloading = "RELOADING=1"
    case stopping = "STOPPING=1"
  }

  private var nextFeeding: EventLoop.Registration?

  func report(_ state: State) { sd_notify(0, state.rawValue) }

  /// Feeds the watchdog each time that `check` has returned.
  func feedWatchdog(in loop: EventLoop, after check: @escaping () -> Void) {
    var interval: UInt64 = 0
    guard sd_watchdog_enabled(0, &interval) > 0 else { return }
    nextFeeding = loop.after(Int64(interval / 2)) { [unowned self] in
      check()
      sd_notify(0, "WATCHDOG=1")
      feedWatchdog(in: loop, after: check)
    }
  }
}
