import Glibc
import Synchronization

/// Passes lines to a descriptor without ever making the caller wait for its reader.
///
/// `O_NONBLOCK` would also reach every process that shares the descriptor. So the writing is left to a thread, which
/// lives only while there are lines to write. When too many are waiting, new ones are dropped and counted.
final class LogOutput: Sendable {
  private struct Queue {
    var lines: [String] = []
    var bytes = 0
    var dropped = 0
    /// How to start the line that reports the drops.
    var prefix = ""
    var hasThread = false
  }

  static let limit = 64 << 10
  static let standardError: LogOutput = {
    atexit { LogOutput.standardError.finish() }
    return LogOutput(.standardError)
  }()

  private let descriptor: FileDescriptor
  private let queue = Mutex(Queue())

  init(_ descriptor: FileDescriptor) { self.descriptor = descriptor }

  func write(_ lines: [String], prefix: String) {
    let lines = lines.map { prefix + $0 + "\n" }
    // A file has no reader to wait for.
    if descriptor.isRegularFile { return put(lines.joined()) }
    queue.withLock { queue in
      queue.prefix = prefix
      for line in lines {
        // Once one is dropped, so is the rest until the count is out. It then stands where the lines are missing.
        if queue.dropped > 0 || queue.bytes > Self.limit {
          queue.dropped += 1
        } else {
          queue.lines.append(line)
          queue.bytes += line.utf8.count
        }
      }
      if !queue.hasThread { queue.hasThread = startThread() }
    }
  }

  /// Gives the last lines a quarter of a second to get out.
  func finish() {
    for _ in 0..<50 where queue.withLock({ $0.hasThread }) { usleep(5000) }
  }

  private func startThread() -> Bool {
    // The thread inherits this mask, and so never takes a signal that the program waits for elsewhere.
    var all = sigset_t()
    var before = sigset_t()
    sigfillset(&all)
    pthread_sigmask(SIG_SETMASK, &all, &before)
    defer { pthread_sigmask(SIG_SETMASK, &before, nil) }
    var thread = pthread_t()
    let context = Unmanaged.passRetained(self)
    let status = pthread_create(
      &thread, nil,
      { context in
        if let context { Unmanaged<LogOutput>.fromOpaque(context).takeRetainedValue().drain() }
        return nil
      }, context.toOpaque())
    if status == 0 { pthread_detach(thread) } else { context.release() }
    return status == 0
  }

  private func drain() {
    while let lines = takeLines() { lines.forEach(put) }
  }

  /// Nil when the thread is to end.
  private func takeLines() -> [String]? {
    queue.withLock { queue in
      var lines = queue.lines
      if queue.dropped > 0 { lines.append("\(queue.prefix)\(queue.dropped) lines were dropped: the log was full\n") }
      queue = Queue(hasThread: !lines.isEmpty)
      return lines.isEmpty ? nil : lines
    }
  }

  private func put(_ text: String) { try? descriptor.writeAll(text, name: "the log") }
}
