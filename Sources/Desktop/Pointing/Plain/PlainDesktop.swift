import PeekPopBindings
import PeekPopGLib
import PeekPopSystem

/// Tells where a press is on a desktop that has no part of peekpop in it: X11, or sway.
package final class PlainDesktop {
  private let ask: @Sendable (Errand) -> Spot?
  private var questions: [Int: Registration] = [:]
  private var questionCount = 0

  /// Nil for a desktop that tells nothing.
  package init?(_ desktop: Desktop) {
    if desktop == .x11 {
      ask = { _ in X11Display()?.spot() }
    } else if let socket = environment("SWAYSOCK") {
      ask = { Sway.spot(socket: socket, for: $0) }
    } else {
      return nil
    }
  }

  /// Replies once in the main loop, with nil if the desktop has not answered in half a second.
  package func locate(reply: @escaping (Spot?) -> Void) {
    questionCount += 1
    let number = questionCount
    questions[number] = Errand.run(milliseconds: 500) { [ask] errand -> Spot? in
      guard var spot = ask(errand) else { return nil }
      if let name = spot.window?.appID { spot.window?.appID = DesktopEntries.appID(forWindowNamed: name) }
      return spot
    } reply: { [weak self] spot in
      self?.questions[number] = nil
      reply(spot)
    }
  }
}
