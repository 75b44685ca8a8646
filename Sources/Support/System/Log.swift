import Glibc
import PeekPopText
import Synchronization

/// A service's messages on stderr, with priorities where that is the journal. It never blocks, on any thread.
package final class Log: Sendable {
  package enum Priority: Int, Sendable {
    case error = 3
    case warning = 4
    case info = 6
  }

  private let program: String
  private let isJournal: Bool
  /// One limit for each place that logs, so that a flood from one hides nothing from the others.
  private let limits = Mutex<[String: RateLimit]>([:])

  package init(program: String) {
    self.program = program
    var status = stat()
    isJournal =
      fstat(STDERR_FILENO, &status) == 0 && environment("JOURNAL_STREAM") == "\(status.st_dev):\(status.st_ino)"
  }

  package func callAsFunction(_ priority: Priority, _ message: String, file: String = #fileID, line: Int = #line) {
    let admission = limits.withLock { $0["\(file):\(line)", default: RateLimit()].admit(at: monotonicTime()) }
    guard let skipped = admission else { return }
    let text = skipped == 0 ? message : "\(message) (\(skipped) similar messages were left out)"
    let prefix = isJournal ? "<\(priority.rawValue)>" : "\(program): "
    LogOutput.standardError.write(text.split(whereSeparator: \.isNewline).map(\.printable), prefix: prefix)
  }
}

/// Lets a burst through in each interval, and counts the rest.
struct RateLimit {
  static let burst = 20
  static let interval: Int64 = 30_000_000

  private var intervalEnd = Int64.min
  private var admitted = 0
  private var skipped = 0

  /// How many were turned away since the last admission, or nil if this one is turned away too.
  mutating func admit(at time: Int64) -> Int? {
    if time >= intervalEnd {
      intervalEnd = time + Self.interval
      admitted = 0
    }
    guard admitted < Self.burst else {
      skipped += 1
      return nil
    }
    admitted += 1
    defer { skipped = 0 }
    return skipped
  }
}
