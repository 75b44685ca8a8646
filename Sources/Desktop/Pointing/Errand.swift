import CGIO
import PeekPopGLib
import Synchronization

/// Work that waits for other programs, on a thread of its own so that the main loop never does.
///
/// The thread ends with the work. A pool's threads would wake up later to retire.
final class Errand: Sendable {
  /// Threads can get stuck, as on a network folder that has gone, and must not pile up.
  private static let mostAtOnce = 8
  private static let running = Atomic(0)

  private let deadline: Int64
  private let isCancelled = Atomic(false)

  init(milliseconds: Int64) { deadline = Int64(g_get_monotonic_time()) + milliseconds * 1000 }

  /// Zero once nobody waits for the result.
  var millisecondsLeft: Int32 {
    isCancelled.load(ordering: .relaxed) ? 0 : Int32(clamping: max(deadline - Int64(g_get_monotonic_time()), 0) / 1000)
  }

  func pause(milliseconds: Int32) { g_usleep(gulong(min(milliseconds, millisecondsLeft)) * 1000) }

  /// Replies once in the main loop, with nil if the time runs out, unless the registration has been dropped.
  static func run<Value: Sendable>(
    milliseconds: Int64, _ work: @escaping @Sendable (Errand) -> Value?, reply: @escaping (Value?) -> Void
  ) -> Registration {
    let errand = Errand(milliseconds: milliseconds)
    let waiter = Waiter(reply)
    waiter.timeout = .after(milliseconds * 1000) { waiter.finish(nil) }
    let hasStarted = startThread {
      let value = work(errand)
      runLater { waiter.finish(value) }
    }
    if !hasStarted { runLater { waiter.finish(nil) } }
    return Registration {
      errand.isCancelled.store(true, ordering: .relaxed)
      waiter.cancel()
    }
  }

  private static func startThread(_ work: @escaping () -> Void) -> Bool {
    guard running.load(ordering: .relaxed) < mostAtOnce else { return false }
    let body: GThreadFunc = { data in
      UserData<() -> Void>.value(of: data)?()
      releaseUserData(data)
      Errand.running.subtract(1, ordering: .relaxed)
      return nil
    }
    let data = UserData.retain(work)
    guard let thread = g_thread_try_new("pointing", body, data, nil) else {
      releaseUserData(data)
      return false
    }
    running.add(1, ordering: .relaxed)
    g_thread_unref(thread)
    return true
  }
}

/// The main loop's side of an errand.
private final class Waiter<Value> {
  var timeout: Registration?
  private var reply: ((Value?) -> Void)?

  init(_ reply: @escaping (Value?) -> Void) { self.reply = reply }

  func finish(_ value: Value?) {
    let reply = reply
    cancel()
    reply?(value)
  }

  func cancel() {
    reply = nil
    timeout = nil
  }
}
