import PeekPopGLib
import PeekPopHelpers
import PeekPopModel
import PeekPopProtocol

/// The helper process, which holds the engine's memory only while words are being pressed. It answers a line of JSON
/// with another, and writes nothing else anywhere.
package enum PixelService {
  /// With no input at all, its status tells whether the engine is there.
  package static func run() throws {
    let reader = Result(catching: PatchReader.init)
    let hasAnswered = try HelperProcess.serve { request in
      do {
        let (passage, box) = try read(request, with: reader.get())
        return ["before": passage.before, "after": passage.after, "box": box.numbers]
      } catch {
        return ["miss": "\(error)"]
      }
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
