import PeekPopProtocol

/// One finger, palm or pen on the surface.
package struct Contact: Equatable, Sendable {
  struct Rise: Equatable {
    var position: Point
    var load = 0.0
  }

  /// A click gets to its force in one swing of about this time. A press goes on from there.
  private static let swingTime: Microseconds = 140_000

  /// Counts up with each touch-down. Unlike a tracking id it never repeats.
  package var serial: Int
  package var landedAt: Microseconds
  /// The pressure as a share of the declared range. It is over 1 where that range is too small, and 0 without a sensor.
  package var load = 0.0
  /// The most force while the contact settled after touch-down.
  package var landingForce = 0.0
  package var position: Point
  package var positionAtLanding: Point
  /// Where it was when the button last went down, or where it landed since.
  package var positionAtClick: Point
  /// Where it was when its force last rose in this click, and that force.
  var atLastRise: Rise
  /// The most force in the first moments of this click.
  var swing = 0.0
  /// By the device's word or by its size. A palm stays one until it lifts.
  package var isPalm = false

  /// The load as clients get it: 0...1.
  package var force: Double { min(load, 1) }

  var hasLeanedIn: Bool { load > swing * 1.15 }

  mutating func follow(_ click: Click, at time: Microseconds) {
    if time == click.time {
      positionAtClick = position
      swing = 0
    }
    if time - click.time <= Self.swingTime { swing = max(swing, load) }
    if time == click.time || load > atLastRise.load * 1.05 { atLastRise = Rise(position: position, load: load) }
  }
}

/// One stretch of the button being down.
package struct Click: Equatable, Sendable {
  /// The longest that the first click of a double click lasts, and the longest pause after it.
  static let longestRepeat: Microseconds = 350_000

  package var serial: Int
  package var time: Microseconds
  /// Whether it closely follows a short click.
  package var isRepeat: Bool
}

/// Everything on a device as of one `SYN_REPORT`.
package struct Frame: Equatable, Sendable {
  package var time: Microseconds = 0
  package var contacts: [Contact] = []
  /// Fingers that the device counts but has no slot for.
  package var untrackedFingers = 0
  package var click: Click?
  /// Events went missing just before this frame, so it may be a jump.
  package var followsLoss = false

  package var fingers: Int { contacts.count { !$0.isPalm } + untrackedFingers }
  package var hardestContact: Contact? { contacts.max { $0.load < $1.load } }

  /// The hardest contact that is no palm.
  package var hardestFinger: Contact? {
    var hardest: Contact?
    for contact in contacts where !contact.isPalm && contact.load > hardest?.load ?? -1 { hardest = contact }
    return hardest
  }

  package var fingerForce: Double { hardestFinger?.force ?? 0 }

  func contact(_ serial: Int) -> Contact? { contacts.first { $0.serial == serial } }
}
