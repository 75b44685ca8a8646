import Glibc
import PeekPopGLib
import PeekPopModel
import PeekPopSystem

extension Miss {
  static let locked = Miss("the screen is locked")
  static let deviceOff = Miss("the desktop has switched this device off")
  static let silentDesktop = Miss("the desktop does not answer", isTimeout: true)
}

/// Asks a desktop something that may wait. A desktop that hangs cannot be showing the user anything, so its press fails.
func askInBackground<Value: Sendable>(
  _ lane: String, _ question: @escaping @Sendable (BackgroundTask) -> Value,
  reply: @escaping (Result<Value, Miss>) -> Void
) {
  var pending: Registration?
  pending = BackgroundTask.run(in: lane, timeoutMilliseconds: 1000, question) { answer in
    withExtendedLifetime(pending.take()) { reply(answer.map(Result.success) ?? .failure(.silentDesktop)) }
  }
}

/// Like `askInBackground`, for a gate.
func checkInBackground(
  _ lane: String, _ question: @escaping @Sendable (BackgroundTask) -> Miss?, reply: @escaping (Miss?) -> Void
) {
  askInBackground(lane, question) { answer in
    do throws(Miss) { reply(try answer.get()) } catch { reply(error) }
  }
}

extension FileDescriptor {
  /// Fewer bytes if the other side closes the connection, or the task's time runs out.
  func read(_ count: Int, within task: BackgroundTask) -> [UInt8] {
    var bytes = [UInt8](repeating: 0, count: count)
    var filled = 0
    while filled < count, wait(for: POLLIN, timeoutMilliseconds: task.millisecondsLeft),
      case .bytes(let more) = bytes[filled...].withUnsafeMutableBytes(read(into:)), more > 0
    {
      filled += more
    }
    return Array(bytes[..<filled])
  }
}
