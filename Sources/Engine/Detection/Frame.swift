import PeekPopProtocol

/// One finger, palm or pen on the surface.
package struct Contact: Equatable, Sendable {
  /// Counts up with each touch-down. Unlike a tracking id it never repeats.
  package var serial: Int
  package var landedAt: Microseconds
  /// 0...1, and 0 on a device that senses none.
  package var force: Double
  /// The most force while the contact settled after touch-down.
  package var landingForce: Double
  package var isPalm: Bool
  package var position: Point
  package var positionAtLanding: Point
  /// Where it was when the button last went down, or where it landed since.
  package var positionAtClick: Point
}

/// One stretch of the button being down.
package struct Click: Equatable, Sendable {
  package var serial: Int
  package var time: Microseconds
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
  package var hardestContact: Contact? { contacts.max { $0.force < $1.force } }

  /// The force of the hardest contact that is no palm.
  package var fingerForce: Double { contacts.reduce(0) { $1.isPalm ? $0 : max($0, $1.force) } }

  func contact(_ serial: Int) -> Contact? { contacts.first { $0.serial == serial } }
}
