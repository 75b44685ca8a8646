import Glibc
import PeekPopGLib
import PeekPopModel
import PeekPopProtocol
import PeekPopSystem

/// Has the helper read a picture of the screen, and starts it if it has left.
package final class PixelTargets: PictureReader, @unchecked Sendable {
  private static let timeoutMilliseconds: Int32 = 2000

  /// Only the lane's thread uses it.
  private var helper: (process: Subprocess, requests: FileDescriptor, answers: FileDescriptor)?

  package init() {}

  package func prepare() {
    BackgroundTask.start(in: "pixels") { [self] in
      // One that has left has closed its end.
      if helper?.answers.wait(for: POLLIN, timeoutMilliseconds: 0) != false { helper = start() }
    }
  }

  package func hit(at pointer: Point, in picture: Picture, reply: @escaping (Result<Hit, Miss>) -> Void) -> Pending {
    let request: JSONValue = [
      "x": pointer.x, "y": pointer.y, "area": picture.area.numbers, "picture": picture.file.base64,
    ]
    return BackgroundTask.run(in: "pixels", timeoutMilliseconds: Self.timeoutMilliseconds) { [self] task in
      // A helper that is just leaving takes the request with it.
      ask(request, within: task) ?? ask(request, within: task)
    } reply: { answer in
      guard let answer = answer ?? nil else {
        return reply(.failure(Miss("the helper that reads pixels did not answer")))
      }
      guard let before = answer["before"].string, let after = answer["after"].string else {
        return reply(.failure(Miss(answer["miss"].string ?? "")))
      }
      var hit = Hit(.text(Passage(before: before, after: after)), reader: "the pixels")
      hit.isFromPixels = true
      hit.rectangle = Rectangle(json: answer["box"])
      reply(.success(hit))
    }
  }

  private func ask(_ request: JSONValue, within task: BackgroundTask) -> JSONValue? {
    guard task.millisecondsLeft > 0, let helper = helper ?? start() else { return nil }
    self.helper = nil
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
    self.helper = helper
    return try? JSONValue(parsing: line)
  }

  private func start() -> (process: Subprocess, requests: FileDescriptor, answers: FileDescriptor)? {
    guard let requests = try? FileDescriptor.pipe(), let answers = try? FileDescriptor.pipe(),
      let process = try? Subprocess(
        ["/proc/self/exe", "--read-pixels"], connectedTo: (requests.reading.raw, answers.writing.raw))
    else { return nil }
    return (process, requests.writing, answers.reading)
  }
}
