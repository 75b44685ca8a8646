import PeekPopGLib
import PeekPopModel
import PeekPopProtocol
import PeekPopSession
import PeekPopSystem

package struct MainLoopScheduler: Scheduler {
  package init() {}

  package var now: Microseconds { monotonicTime() }

  package func after(_ delay: Microseconds, _ handler: @escaping () -> Void) -> Pending {
    Registration.after(delay, handler)
  }
}
