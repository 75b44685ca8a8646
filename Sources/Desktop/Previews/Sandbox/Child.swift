import CGIO
import Glibc
import PeekPopGLib
import PeekPopProtocol
import PeekPopSystem

/// A program that is read from for as long as its answer is wanted, and then ended.
final class Child {
  private static let longestLine = 1 << 18
  private static let patienceMilliseconds: Int32 = 20

  private let process: Subprocess
  private let output: FileDescriptor
  private let isWanted: () -> Bool
  private var received: ArraySlice<UInt8> = []

  /// - Parameter input: A line. Unlike an argument, it is hidden from other users.
  init?(_ words: [String], input: JSONValue, isWanted: @escaping () -> Bool) {
    guard isWanted(), let there = try? FileDescriptor.pipe(), let back = try? FileDescriptor.pipe(),
      let process = try? Subprocess(words, connectedTo: (there.reading.raw, back.writing.raw))
    else { return nil }
    (self.process, output, self.isWanted) = (process, back.reading, isWanted)
    // This end stays open meanwhile, so that a program that has died raises no SIGPIPE. A line fits into the pipe.
    withExtendedLifetime(there) {
      try? there.writing.writeAll(Array(input.text.utf8.prefix(60_000)) + [10], name: "the helper")
    }
  }

  deinit { process.terminate() }

  func readLine() -> JSONValue? {
    while !received.contains(10) {
      guard received.count < Self.longestLine, receive() else { return nil }
    }
    return read(received.prefix { $0 != 10 }.count + 1).flatMap { try? JSONValue(parsing: $0) }
  }

  func read(_ count: Int) -> ArraySlice<UInt8>? {
    while received.count < count {
      guard receive() else { return nil }
    }
    defer { received = received.dropFirst(count) }
    return received.prefix(count)
  }

  private func receive() -> Bool {
    while isWanted() {
      guard output.wait(for: POLLIN, timeoutMilliseconds: Self.patienceMilliseconds) else { continue }
      var chunk = [UInt8](repeating: 0, count: 1 << 16)
      guard case .bytes(let count) = chunk.withUnsafeMutableBytes(output.read(into:)), count > 0 else { break }
      received = (Array(received) + chunk[..<count])[...]
      return true
    }
    return false
  }
}

/// A new name in a folder of the user's alone, which is in memory and goes with the login.
func scratchPath(ending: String) -> String? {
  let folder = String(cString: g_get_user_runtime_dir()) + "/peekpop-cards"
  guard (try? Files.makeFolder(folder, mode: 0o700)) != nil else { return nil }
  return "\(folder)/\(String(taking: g_uuid_string_random()) ?? "")\(ending)"
}
