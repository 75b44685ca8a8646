import PeekPopDetection
import PeekPopProtocol

/// Levels that separate one person's ordinary use from their firm and their hard presses.
package struct Calibration: Equatable, Sendable {
  /// Forces closer than this share of the greater cannot be told apart from one day to the next.
  private static let smallestGap = 0.1
  /// A rise under this is lost in the noise of a contact's size.
  private static let smallestRise = 0.06
  /// At the very end of its range, a sensor that stops one unit short would never pop.
  private static let highestPop = 0.98

  package enum Verdict: Equatable, Sendable {
    case levels(Levels, Rule)
    /// Only `hold` can work.
    case overlap
  }

  package enum Rule: Equatable, Sendable {
    case force
    case area(rise: Double)
    /// Firm presses land as hard as they end, so the rise rule would refuse them.
    case forceInPlaceOfArea
  }

  package let verdict: Verdict
  /// The hardest ordinary use that the peek level has to stand above.
  let ordinary: Double
  let firm: ClosedRange<Double>
  let firmRise: Double
  /// The weakest hard press, if it is clearly above the firm ones.
  let hard: Double?
  /// Ordinary clicks as heavy as a firm press, which only the rise rule keeps out.
  let heavyClicks: Int

  /// Nil without a firm press.
  package init?(ordinary: [Attempt], firm: [Attempt], hard: [Attempt], sensing: Sensing) {
    let presses = Self.deliberate(firm)
    guard let weakest = presses.first?.force, let strongest = presses.last?.force, weakest > 0 else { return nil }
    let heavy = ordinary.filter { $0.force > weakest * (1 - Self.smallestGap) }
    let light = ordinary.map(\.force).filter { $0 <= weakest * (1 - Self.smallestGap) }.max() ?? 0
    self.firm = weakest...strongest
    self.hard = Self.deliberate(hard).first.flatMap { $0.force * (1 - Self.smallestGap) >= strongest ? $0.force : nil }
    firmRise = presses.map(\.rise).min() ?? 0
    heavyClicks = heavy.count
    guard let rule = Self.rule(firmRise: firmRise, heavy: heavy, sensing: sensing) else {
      verdict = .overlap
      self.ordinary = heavy.map(\.force).max() ?? light
      return
    }
    // However light someone's ordinary use was just now, a peek stays near their firm press.
    let peek = (max(light, 0.6 * weakest) + weakest) / 2
    let pop = min(self.hard.map { (strongest + $0) / 2 } ?? strongest * 1.25, Self.highestPop)
    verdict = .levels(Levels(begin: peek * Settings.beginShare, peek: peek, pop: pop), rule)
    self.ordinary = light
  }

  private static func rule(firmRise: Double, heavy: [Attempt], sensing: Sensing) -> Rule? {
    guard sensing == .area else { return heavy.isEmpty ? .force : nil }
    guard let heavyRise = heavy.map(\.rise).max() else {
      return firmRise >= smallestRise ? .area(rise: min(firmRise / 2, Settings.usualRise)) : .forceInPlaceOfArea
    }
    return firmRise - heavyRise >= smallestRise ? .area(rise: (firmRise + heavyRise) / 2) : nil
  }

  /// Weakest first, without stray touches and without the weakest quarter: people fumble a press or two.
  private static func deliberate(_ attempts: [Attempt]) -> [Attempt] {
    let presses = attempts.withoutStrayTouches.sorted { $0.force < $1.force }
    return Array(presses.dropFirst(presses.count / 4))
  }
}

extension [Attempt] {
  var withoutStrayTouches: [Attempt] {
    let strongest = map(\.force).max() ?? 0
    return filter { $0.force >= strongest / 2 }
  }
}
