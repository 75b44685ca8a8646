import PeekPopProtocol

/// Decides when one pad may play a pulse. It gets the time, and does no I/O.
package struct Pacing {
  package enum Verdict: Equatable {
    case play
    /// Ask again after this long.
    case wait(Microseconds)
    case drop
  }

  /// A pad refuses pulses that come faster.
  static let gap: Microseconds = 20_000
  /// After this long the finger has moved on, and a tick would mislead it.
  static let patience: Microseconds = 100_000

  private var restsUntil = Microseconds.min

  package init() {}

  package func verdict(isDetent: Bool, causedAt time: Microseconds, now: Microseconds) -> Verdict {
    if time < max(now, restsUntil) - Self.patience { return .drop }
    if now >= restsUntil { return .play }
    // Detents that waited would pile up in front of a pop.
    return isDetent ? .drop : .wait(restsUntil - now)
  }

  /// Call it when a write has returned, which may be long after it began.
  package mutating func played(at now: Microseconds) { restsUntil = now + Self.gap }
}
