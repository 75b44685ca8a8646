import PeekPopGLib
import PeekPopHelpers
import PeekPopModel
import PeekPopProtocol

/// Has the helper read a picture of the screen, and starts it if it has left.
package final class PixelTargets: PictureReader {
  private let helper = HelperProcess(["/proc/self/exe", "--read-pixels"])

  package init() {}

  package func prepare() { BackgroundTask.start(in: "pixels", helper.prepare) }

  package func hit(at pointer: Point, in picture: Picture, reply: @escaping (Result<Hit, Miss>) -> Void) -> Pending {
    let request: JSONValue = [
      "x": pointer.x, "y": pointer.y, "area": picture.area.numbers, "picture": picture.file.base64,
    ]
    return BackgroundTask.run(in: "pixels", timeoutMilliseconds: HelperProcess.timeoutMilliseconds) { [helper] task in
      // A helper that is just leaving takes the request with it.
      helper.ask(request) ?? (task.millisecondsLeft > 0 ? helper.ask(request) : nil)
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
}
