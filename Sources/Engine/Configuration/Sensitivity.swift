import PeekPopDetection

/// One choice that scales all of a device's levels, whatever their unit.
package enum Sensitivity: String, CaseIterable, Sendable {
  case light, medium, firm

  /// At the very end of its range, a sensor that stops one unit short would never get there.
  private static let highestShare = 0.98

  /// Light takes the usual 2.5x down to twice the click, which is as far as held clicks and drags go.
  package var factor: Double {
    switch self {
    case .light: 0.8
    case .medium: 1
    case .firm: 1.2
    }
  }

  /// What to multiply each level by, so that both stay in order and within the sensor's range.
  func factors(peek: Level, pop: Level, on hardware: TouchHardware) -> (peek: Double, pop: Double) {
    guard factor > 1 else { return (factor, factor) }
    func fixedShare(_ level: Level) -> Double? { level.multiple == nil ? level.share(on: hardware) : nil }
    func withinRange(_ share: Double?) -> Double { share.map { min(max(Self.highestShare / $0, 1), factor) } ?? factor }
    let popFactor = withinRange(fixedShare(pop))
    guard popFactor < factor, let peekShare = fixedShare(peek), let popShare = fixedShare(pop) else {
      return (withinRange(fixedShare(peek)), popFactor)
    }
    let halfwayToPop = (peekShare + popShare * popFactor) / 2
    return (min(factor, halfwayToPop / peekShare), popFactor)
  }
}
