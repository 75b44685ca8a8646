import Synchronization

/// What use has shown about a device. Forces are shares of its declared range.
package struct Observed: Equatable, Sendable {
  /// The force at which the pad clicks. Nil until it has.
  package var click: Double?
  /// The most force so far, once that has reached the declared maximum; until then 0.
  package var highest = 0.0
  /// Where the sensor stops, if that is not at the declared maximum.
  package var plateau: Double?
  /// The force of the present user's ordinary clicks and drags. Nil until there have been enough.
  package var hand: Double?
  /// The force at which that user's presses keep stalling, short of the peek.
  package var stall: Double?
  /// Whether each contact reports the force on the whole pad.
  package var sharesForce = false

  package init() {}

  /// The most that the sensor reports, if it has been seen to stop there.
  package var ceiling: Double? { plateau ?? (highest == 1 ? 1 : nil) }
}

/// Lets other threads read what a pipeline has observed, without waking or blocking it.
package final class Observations: Sendable {
  private struct Force: ~Copyable {
    private let amount = Atomic(0.0)

    var value: Double? {
      get { Optional(amount.load(ordering: .relaxed)).flatMap { $0 > 0 ? $0 : nil } }
      nonmutating set { amount.store(newValue ?? 0, ordering: .relaxed) }
    }
  }

  private let click = Force()
  private let highest = Force()
  private let plateau = Force()
  private let hand = Force()
  private let stall = Force()
  private let sharesForce = Atomic(false)

  init() {}

  package internal(set) var latest: Observed {
    get {
      var observed = Observed()
      observed.click = click.value
      observed.highest = highest.value ?? 0
      observed.plateau = plateau.value
      observed.hand = hand.value
      observed.stall = stall.value
      observed.sharesForce = sharesForce.load(ordering: .relaxed)
      return observed
    }
    set {
      click.value = newValue.click
      highest.value = newValue.highest
      plateau.value = newValue.plateau
      hand.value = newValue.hand
      stall.value = newValue.stall
      sharesForce.store(newValue.sharesForce, ordering: .relaxed)
    }
  }
}
