import PeekPopProtocol

/// The wait between reaching the peek level and the peek. It tells a press from a heavy click or a heavy drag.
package struct Dwell: Equatable, Sendable {
  /// What has put the end where it is.
  package enum Cause: Sendable {
    case dwell, youngClick, doubleClick, movement, easing
  }

  /// Force that falls under this share of its height is a click being let go.
  private static let easingShare = 0.8
  /// A finger that is `drift` away from where it clicked, and gets this share of `drift` further, is creeping away.
  /// A slow drag does that again and again. Noise and tremor do not, for they come back.
  private static let creepStep = 0.2
  /// The most that creeping adds to a dwell.
  private static let longestPause: Microseconds = 150_000

  package private(set) var end: Microseconds
  package private(set) var cause = Cause.dwell
  private let firmSince: Microseconds
  private let hasStayed: Bool
  /// As of the last restart.
  private var position: Point
  private var hardest: Double
  /// The distance from the click beyond which the finger is creeping.
  private var reach: Double

  /// - Parameter travel: How far the contact is from where `slop` counts.
  init(for contact: Contact, travel: Double, click: Click?, at time: Microseconds, settings: borrowing Settings) {
    firmSince = time
    hasStayed = travel <= settings.drift
    position = contact.position
    hardest = contact.load
    reach = max(travel + settings.drift * Self.creepStep, settings.drift)
    end = time
    // A hold has been still for long enough already.
    guard settings.hold == nil else { return }
    end += settings.dwell
    postpone(to: max(contact.landedAt, click?.time ?? .min) + settings.clickTime, for: .youngClick)
    if let click, click.isRepeat { postpone(to: click.time + settings.doubleClickTime, for: .doubleClick) }
  }

  /// Whether nothing speaks for a click or a drag.
  var isUndisturbed: Bool { cause == .dwell && hasStayed }

  /// Starts again if the contact moves or eases off.
  mutating func follow(_ contact: Contact, travel: Double, at time: Microseconds, settings: borrowing Settings) {
    hardest = max(hardest, contact.load)
    if travel > reach {
      // A finger that rolls soon stops. The longer it goes on, the longer a pause it takes to show that this is no drag.
      let pause = ((time - firmSince - settings.dwell) / 2).clamped(to: 0...Self.longestPause)
      postpone(to: time + settings.dwell + pause, for: .movement)
      reach = travel + settings.drift * Self.creepStep
    } else if (contact.position - position).length > settings.drift {
      postpone(to: time + settings.dwell, for: .movement)
    } else if contact.load < hardest * Self.easingShare {
      postpone(to: time + settings.dwell, for: .easing)
    } else {
      return
    }
    position = contact.position
    hardest = contact.load
  }

  private mutating func postpone(to time: Microseconds, for cause: Cause) {
    guard time > end else { return }
    end = time
    self.cause = cause
  }
}
