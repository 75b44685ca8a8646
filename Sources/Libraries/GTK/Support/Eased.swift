import Glibc

/// A value that glides to its target, fast at first. The target may change on the way, as a finger's force does.
package struct Eased {
  /// The seconds in which about two thirds of the way are covered.
  private static let lag = 0.055

  package private(set) var value: Double
  package var target: Double
  /// A difference too small to see.
  private let tolerance: Double

  package init(_ value: Double = 0, tolerance: Double = 0.004) {
    self.value = value
    target = value
    self.tolerance = tolerance
  }

  package var isSettled: Bool { value == target }

  /// Moves towards the target. Pass infinite `seconds` to jump there.
  package mutating func advance(by seconds: Double) {
    value = target + (value - target) * exp(-seconds / Self.lag)
    if abs(value - target) < tolerance { value = target }
  }
}
