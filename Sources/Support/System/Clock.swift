import CLinux
import Glibc

/// Microseconds on `CLOCK_MONOTONIC`, the clock of every event.
package func monotonicTime() -> Int64 {
  var now = timespec()
  clock_gettime(CLOCK_MONOTONIC, &now)
  return Int64(now.tv_sec) * 1_000_000 + Int64(now.tv_nsec) / 1000
}

/// A timerfd that becomes readable at a time on `CLOCK_MONOTONIC`.
package struct DeadlineTimer {
  package let descriptor: FileDescriptor
  package private(set) var deadline: Int64?

  package init() throws(SystemError) {
    let flags = Int32(TFD_NONBLOCK | TFD_CLOEXEC)
    descriptor = FileDescriptor(owning: try systemCall("make a timer") { timerfd_create(CLOCK_MONOTONIC, flags) })
  }

  /// Arms the timer, or disarms it for nil. A new deadline also clears an expiry, so the timer is never read.
  package mutating func set(_ deadline: Int64?) {
    guard deadline != self.deadline else { return }
    self.deadline = deadline
    let time = deadline.map { max($0, 1) } ?? 0
    var setting = itimerspec()
    setting.it_value = timespec(tv_sec: Int(time / 1_000_000), tv_nsec: Int(time % 1_000_000) * 1000)
    timerfd_settime(descriptor.raw, Int32(TFD_TIMER_ABSTIME), &setting, nil)
  }
}
