import Glibc
import PeekPopClient
import PeekPopCommandLine
import PeekPopProtocol
import PeekPopSystem

/// The terminal on which someone is led through practice presses. Each press is claimed, so that no binding runs.
struct PracticeTerminal {
  enum Input {
    case daemon(Subscription.Update)
    /// The user has pressed Enter, after typing this.
    case line(String)
    /// The descriptor that was passed has something to read.
    case readable
  }

  static var isAvailable: Bool { FileDescriptor.standardInput.isTerminal && FileDescriptor.standardError.isTerminal }

  let live = LiveLine(terminal: .standardError)
  private let daemon: Subscription

  init(following topic: Subscription.Topic) throws { daemon = try Subscription(to: topic) }

  func next(orReadable other: FileDescriptor? = nil) throws -> Input {
    while true {
      if let update = daemon.next() {
        // Without ticks, since the hand would stop at the levels that are in force.
        if case .event(let event) = update, event.type == .begin, let press = event.press {
          daemon.claim(press: press, silent: true)
        }
        return .daemon(update)
      }
      var waits = [daemon.descriptor.raw, other?.raw ?? -1, STDIN_FILENO].map {
        pollfd(fd: $0, events: Int16(POLLIN), revents: 0)
      }
      guard poll(&waits, nfds_t(waits.count), -1) > 0, waits[0].revents == 0 else { continue }
      return waits[1].revents != 0 ? .readable : .line(try typedLine())
    }
  }

  private func typedLine() throws -> String {
    var line = [UInt8](repeating: 0, count: 4096)
    guard case .bytes(let count) = line.withUnsafeMutableBytes(FileDescriptor.standardInput.read(into:)), count > 0
    else { throw Failure("the terminal was closed; nothing has changed") }
    return String(decoding: line[..<count], as: UTF8.self)
  }
}
