import Glibc
import PeekPopGLib
import PeekPopModel
import PeekPopProtocol
import PeekPopSystem

/// The helper process, which holds the engine's memory only while words are being pressed. It answers a line of JSON
/// with another, and writes nothing else anywhere.
package enum PixelService {
  private static let idleMilliseconds: Int32 = 120_000

  /// With no input at all, its status tells whether the engine is there.
  package static func run() throws {
    let reader = Result(catching: PatchReader.init)
    var hasAnswered = false
    while FileDescriptor.standardInput.wait(for: POLLIN, timeoutMilliseconds: idleMilliseconds), let line = readLine() {
      let answer: JSONValue
      do {
        let (passage, box) = try read((try? JSONValue(parsing: line.utf8)) ?? .null, with: reader.get())
        answer = ["before": passage.before, "after": passage.after, "box": box.numbers]
      } catch {
        answer = ["miss": "\(error)"]
      }
      try FileDescriptor.standardOutput.writeAll(answer.text + "\n", name: "standard output")
      hasAnswered = true
    }
    if !hasAnswered { _ = try reader.get() }
  }

  private static func read(_ request: JSONValue, with reader: PatchReader) throws(Miss) -> (Passage, Rectangle) {
    guard let area = Rectangle(json: request["area"]), let pointer = Point(json: request), area.contains(pointer),
      area.width <= 1000, let encoded = request["picture"].string
    else { throw Miss("the request is malformed") }
    return try reader.read(Picture(area: area, file: .init(base64: encoded)), at: pointer)
  }
}
