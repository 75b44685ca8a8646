import PeekPopProtocol

// The stages of a press that do not depend on the desktop. Each reply comes once, in the main loop, and never before
// the call has returned.

/// Work that is under way. Dropping it cancels the reply.
package typealias Pending = AnyObject

package enum TriggerEvent: Equatable, Sendable {
  case daemon(Event)
  /// Open presses are over, and device ids are void.
  case daemonLost
  /// `peekpopctl peek`.
  case shortcut
}

package protocol TriggerSource: AnyObject {
  /// Gets all events that have arrived at once, since a later one may be a claim on an earlier.
  var onEvents: ([TriggerEvent]) -> Void { get set }
}

/// Finds what a window has under the pointer.
package protocol TargetSource {
  /// - Parameter isClicked: Whether the app has had a plain click there.
  func hit(at pointer: Point, in window: AppWindow, isClicked: Bool, reply: @escaping (Result<Hit, Miss>) -> Void)
    -> Pending
  /// Gets ready for the next `hit`, while the pointer's place is not known. It holds until the result is dropped.
  ///
  /// - Parameter whenSilent: Called if the window will tell nothing but its pixels.
  func prepare(for window: AppWindow, whenSilent: @escaping () -> Void) -> Pending
}

/// Recognises one kind of subject.
package protocol Detector: Sendable {
  func subject(of hit: Hit) -> Subject?
}

/// Makes the cards for one kind of subject. It may wait for the disk.
package protocol PreviewProvider: Sendable {
  /// Nil for a subject of another kind.
  func draft(for request: CardRequest) throws(Miss) -> Draft?
}

/// The providers as the main loop uses them.
package protocol CardSource {
  /// After a card that is pending, it replies once more.
  func load(_ request: CardRequest, reply: @escaping (Result<Card, Miss>) -> Void) -> Pending
  /// The paths of all that a file's folder shows, in order.
  func neighbours(of path: String, reply: @escaping ([String]) -> Void) -> Pending
}

/// Finds a word where the app tells nothing.
package protocol PictureReader {
  /// Gets ready while the picture is being taken.
  func prepare()
  func hit(at pointer: Point, in picture: Picture, reply: @escaping (Result<Hit, Miss>) -> Void) -> Pending
}

/// The dictionaries. It may wait for the disk.
package protocol WordSource: Sendable {
  /// Its kind is `none` if there is no entry.
  func card(for term: Term, inFull: Bool, page: Int) throws(Miss) -> Card
}
