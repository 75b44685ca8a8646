import Synchronization

/// What use has shown about a device. Forces are shares of its declared range.
package struct Observed: Equatable, Sendable {
  /// The force at which the pad clicks. Nil until it has.
  package var click: Double?
  /// The most force so far, once that has reached the declared maximum; until then 0.
  package var highest = 0.0

  package init() {}

  /// Whether the pressure stops at the declared maximum, rather than never getting there or going beyond.
  package var saturates: Bool { highest == 1 }
}

/// Lets other threads read what a pipeline has observed, without waking or blocking it.
package final class Observations: Sendable {
  private let click = Atomic(0.0)
  private let highest = Atomic(0.0)

  init() {}

  package internal(set) var latest: Observed {
    get {
      var observed = Observed()
      let click = click.load(ordering: .relaxed)
      observed.click = click > 0 ? click : nil
      observed.highest = highest.load(ordering: .relaxed)
      return observed
    }
    set {
      click.store(newValue.click ?? 0, ordering: .relaxed)
      highest.store(newValue.highest, ordering: .relaxed)
    }
  }
}
