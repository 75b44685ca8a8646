import Dispatch
import PeekPopGLib

/// A thread for calls that may wait, so that the window never does. Its work runs in the order given.
struct Worker {
  static let daemon = Worker(queue: DispatchQueue(label: "io.peekpop.Settings.daemon"))
  static let desktop = Worker(queue: DispatchQueue(label: "io.peekpop.Settings.desktop"))

  private let queue: DispatchQueue

  /// A change that was made just before the window closed is still saved.
  static func finishAll() { for worker in [daemon, desktop] { worker.queue.sync {} } }

  /// Calls `done` in the main loop. Until then, the caller leaves alone what `work` changes.
  func run<Value>(
    _ work: @escaping () throws -> Value, then done: @escaping (Result<Value, any Error>) -> Void = { _ in }
  ) {
    nonisolated(unsafe) let work = work
    nonisolated(unsafe) let done = done
    queue.async {
      let result = Result(catching: work)
      runLater { done(result) }
    }
  }
}
