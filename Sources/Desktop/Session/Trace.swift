import PeekPopModel
import PeekPopProtocol
import PeekPopText

/// The steps of one press with their times, for `peekpopctl explain`. It says what kind of thing was read, never what.
final class Trace {
  enum Stage: String {
    case trigger, place, hit, subject, binding, click, card, surface, action
  }

  private let scheduler: any Scheduler
  private let start: Microseconds
  private let reader: (([String]) -> Void)?
  private var lines: [String] = []

  /// - Parameter reader: Gets the lines once nothing more can come of the press. Without one, nothing is noted.
  init(scheduler: any Scheduler, reader: (([String]) -> Void)?) {
    self.scheduler = scheduler
    self.reader = reader
    start = scheduler.now
  }

  deinit { reader?(lines) }

  func note(_ stage: Stage, _ text: @autoclosure () -> String) {
    guard reader != nil else { return }
    let time = (Double(scheduler.now - start) / 1000).fixed(1)
    let indent = String(repeating: " ", count: max(7 - time.count, 0))
    lines.append("\(indent)\(time) ms  \(stage.rawValue.padded(to: 8)) \(text().printable)")
  }
}

extension Subject {
  var kindName: String {
    switch self {
    case .word: "a word"
    case .value: "a date, a measure or the like"
    case .link: "a link"
    case .file: "a file"
    case .appIcon: "an app's icon"
    }
  }
}

extension Hit {
  var kindName: String {
    switch content {
    case .text: "text"
    case .link: "a link"
    case .file, .path: "a file"
    case .appIcon: "an app's icon"
    }
  }
}
