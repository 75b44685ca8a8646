import CGIO
import Dispatch
import Synchronization

/// Work that may wait for a disk or another program, kept away from the main loop.
///
/// Tasks run in lanes. Those of one lane run in order, on a thread that ends when the lane is empty. So what gets stuck,
/// as on a dead server, holds up its own lane and no other, and nothing wakes up later to retire a thread.
package final class BackgroundTask: Sendable {
  private struct Job: @unchecked Sendable {
    let task: BackgroundTask
    let work: () -> Void
  }

  /// The jobs that wait, for each lane that has a thread.
  private static let lanes = Mutex<[String: [Job]]>([:])

  private let deadline: Int64
  private let isCancelled = Atomic(false)

  package init(timeoutMilliseconds: Int32) {
    deadline = Int64(g_get_monotonic_time()) + Int64(timeoutMilliseconds) * 1000
  }

  /// Zero once nobody waits for the result.
  package var millisecondsLeft: Int32 {
    isCancelled.load(ordering: .relaxed) ? 0 : Int32(clamping: max(deadline - Int64(g_get_monotonic_time()), 0) / 1000)
  }

  package func pause(milliseconds: Int32) { g_usleep(gulong(min(milliseconds, millisecondsLeft)) * 1000) }

  /// Replies once in the main loop, with nil if the time runs out. Drop the result to cancel.
  package static func run<Value: Sendable>(
    in lane: String, timeoutMilliseconds: Int32, _ work: @escaping @Sendable (BackgroundTask) -> Value,
    reply: @escaping (Value?) -> Void
  ) -> Registration {
    let task = BackgroundTask(timeoutMilliseconds: timeoutMilliseconds)
    let deadline = Deadline(Int64(timeoutMilliseconds) * 1000, otherwise: nil, reply: reply)
    enqueue(task, in: lane) {
      let value = work(task)
      runLater { deadline.meet(with: value) }
    }
    return Registration {
      task.isCancelled.store(true, ordering: .relaxed)
      deadline.cancel()
    }
  }

  /// For work that has to be done however long it takes. Until `done`, the caller leaves alone what `work` changes.
  package static func start<Value>(
    in lane: String, _ work: @escaping () throws -> Value,
    then done: @escaping (Result<Value, any Error>) -> Void = { _ in }
  ) {
    enqueue(BackgroundTask(timeoutMilliseconds: .max), in: lane) {
      let result = Result(catching: work)
      runLater { done(result) }
    }
  }

  /// Blocks the calling thread. Nil if the time runs out.
  @discardableResult
  package static func wait<Value: Sendable>(
    in lane: String, timeoutMilliseconds: Int32 = .max, _ work: @escaping @Sendable () -> Value
  ) -> Value? {
    let result = Mutex<Value?>(nil)
    let done = DispatchSemaphore(value: 0)
    enqueue(BackgroundTask(timeoutMilliseconds: timeoutMilliseconds), in: lane) {
      let value = work()
      result.withLock { $0 = value }
      done.signal()
    }
    _ = done.wait(timeout: .now() + .milliseconds(Int(timeoutMilliseconds)))
    return result.withLock { $0 }
  }

  private static func enqueue(_ task: BackgroundTask, in lane: String, _ work: @escaping () -> Void) {
    let job = Job(task: task, work: work)
    let hasThread = lanes.withLock { lanes in
      let waiting = lanes[lane]
      lanes[lane] = (waiting ?? []).filter { $0.task.millisecondsLeft > 0 } + [job]
      return waiting != nil
    }
    guard !hasThread else { return }
    let body: GThreadFunc = { data in
      if let lane = UserData<String>.value(of: data) { BackgroundTask.drain(lane) }
      releaseUserData(data)
      return nil
    }
    let data = UserData.retain(lane)
    if let thread = g_thread_try_new("background", body, data, nil) { return g_thread_unref(thread) }
    // The job's time runs out, and the next one tries again.
    releaseUserData(data)
    lanes.withLock { $0[lane] = nil }
  }

  private static func drain(_ lane: String) {
    func next() -> Job? {
      lanes.withLock { lanes in
        if lanes[lane]?.isEmpty == true { lanes[lane] = nil }
        return lanes[lane]?.removeFirst()
      }
    }
    while let job = next() {
      if job.task.millisecondsLeft > 0 { job.work() }
    }
  }
}
