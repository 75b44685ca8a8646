import Glibc
import PeekPopGLib
import PeekPopProtocol
import PeekPopSystem

/// A program that answers a line of JSON with another, and leaves when it is idle. So what it needs to load stays out
/// of the agent. Only one lane's thread may use it.
package final class HelperProcess: @unchecked Sendable {
  private typealias Running = (process: Subprocess, requests: FileDescriptor, answers: FileDescriptor)

  package static let timeoutMilliseconds: Int32 = 2000
  private static let idleMilliseconds: Int32 = 120_000

  private let command: [String]
  private var running: Running?

  package init(_ command: [String]) { self.command = command }

  /// The helper's side. False if no request came.
  @discardableResult
  package static func serve(_ answer: (JSONValue) -> JSONValue) throws(SystemError) -> Bool {
    var hasAnswered = false
    while FileDescriptor.standardInput.wait(for: POLLIN, timeoutMilliseconds: idleMilliseconds), let line = readLine() {
      let request = (try? JSONValue(parsing: line.utf8)) ?? .null
      try FileDescriptor.standardOutput.writeAll(answer(request).text + "\n", name: "standard output")
      hasAnswered = true
    }
    return hasAnswered
  }

  package func prepare() {
    // One that has left has closed its end.
    if running?.answers.wait(for: POLLIN, timeoutMilliseconds: 0) != false { running = start() }
  }

  package func ask(_ request: JSONValue) -> JSONValue? {
    prepare()
    guard let helper = running.take() else { return nil }
    var line: [UInt8] = []
    var chunk = [UInt8](repeating: 0, count: 4096)
    try? helper.requests.writeAll(request.text + "\n", name: "the helper")
    // The answer to a cancelled request is still awaited, so that the helper is kept for the next.
    while line.last != UInt8(ascii: "\n") {
      guard helper.answers.wait(for: POLLIN, timeoutMilliseconds: Self.timeoutMilliseconds),
        case .bytes(let count) = chunk.withUnsafeMutableBytes(helper.answers.read(into:)), count > 0
      else {
        helper.process.terminate()
        return nil
      }
      line += chunk[..<count]
    }
    running = helper
    return try? JSONValue(parsing: line)
  }

  private func start() -> Running? {
    guard let requests = try? FileDescriptor.pipe(), let answers = try? FileDescriptor.pipe(),
      let process = try? Subprocess(command, connectedTo: (requests.reading.raw, answers.writing.raw))
    else { return nil }
    return (process, requests.writing, answers.reading)
  }
}
