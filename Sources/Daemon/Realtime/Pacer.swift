import Glibc
import PeekPopProtocol
import PeekPopSystem

/// Makes the realtime thread block now and then. Under a flood it would not, and `LimitRTTIME` would kill the daemon.
struct Pacer {
  private static let longestStretch: Microseconds = 40_000

  private var worked: Microseconds = 0
  private var since: Microseconds = 0

  mutating func startWork(at time: Microseconds) { since = time }

  mutating func restIfNeeded() {
    let now = monotonicTime()
    worked += now - since
    since = now
    guard worked > Self.longestStretch else { return }
    usleep(100)
    worked = 0
    since = monotonicTime()
  }
}
