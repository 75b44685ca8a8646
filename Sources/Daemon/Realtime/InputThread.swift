import CLinux
import Dispatch
import Glibc
import PeekPopSystem

/// The realtime Dispatch queue, as the main thread sees it.
///
/// On Linux a queue's quality of service is only a nice value, and a queue owns no thread. So the queue runs one work
/// item for life, which makes its thread `SCHED_FIFO`. Work reaches it through `perform`, whose caller waits: the two
/// threads never run on shared state at once, and the input thread takes no lock.
final class InputThread: @unchecked Sendable {
  private static let priority: Int32 = 10

  /// Readable when `takeReleased` has something.
  let hasReleased: Doorbell
  /// Readable when a pad has learnt something of a hand.
  let hasLearnt: Doorbell
  /// Why the kernel would not make the thread realtime.
  private(set) var refusal: SystemError?

  private let loop: InputLoop
  private let hasJob: Doorbell
  private let done = DispatchSemaphore(value: 0)
  private var job: (() -> Void)?
  private var threadID: pid_t = 0

  init(policy: AccessPolicy) throws(SystemError) {
    hasJob = try Doorbell()
    hasReleased = try Doorbell()
    loop = try InputLoop(policy: policy, hasJob: hasJob, hasReleased: hasReleased)
    hasLearnt = try Doorbell()
    loop.broadcaster.hasLearnt = hasLearnt
    DispatchQueue(label: "io.peekpop.input").async { [self] in run() }
    done.wait()
  }

  /// What the kernel says now, not what was asked for.
  var isRealtime: Bool { peekpop_thread_is_fifo(threadID) != 0 }

  /// Runs `work` on the input thread between two frames. For the main thread only.
  @discardableResult
  func perform<Result>(_ work: @escaping (InputLoop) -> Result) -> Result {
    var result: Result?
    job = { [loop] in result = work(loop) }
    hasJob.ring()
    done.wait()
    job = nil
    guard let result else { preconditionFailure("the input thread answers only once it has run the job") }
    return result
  }

  /// What the input thread has let go of since the last call. It is not woken if there is nothing.
  func takeReleased() -> InputLoop.Released? {
    guard hasReleased.reset() else { return nil }
    var released = InputLoop.Released()
    perform { $0.takeReleased(leaving: &released) }
    return released
  }

  private func run() {
    peekpop_name_thread("peekpop-input")
    threadID = peekpop_thread_id()
    if peekpop_promote_thread(Self.priority) != 0 { refusal = SystemError("make the input thread realtime") }
    done.signal()
    loop.run {
      hasJob.reset()
      job?()
      done.signal()
    }
  }
}
