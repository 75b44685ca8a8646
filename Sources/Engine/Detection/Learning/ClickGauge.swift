/// Estimates the force at which a pad clicks.
///
/// That force lies between the frame before the button goes down and the frame with it. A slow click pins it down, a
/// fast one hardly does, and now and then one is simply wrong. So the last few clicks vote.
package struct ClickGauge: Sendable {
  /// Few enough to follow a pad whose click has been set firmer or lighter.
  private static let memory = 8
  /// Clicks that differ by this share still agree: sensors are noisy, and differ from the middle to the edge.
  private static let tolerance = 0.05
  /// After one fast click the estimate is at least this share of the most that the click can be. Were it lower,
  /// holding that click could pass for a peek.
  private static let caution = 0.7

  /// Nil before the first click.
  package private(set) var force: Double?
  /// The oldest first.
  private var clicks: [ClosedRange<Double>] = []

  package init() { clicks.reserveCapacity(Self.memory) }

  /// Takes the forces in the frame before a click and in the frame with it.
  package mutating func add(before: Double, at: Double) {
    guard at > 0 else { return }
    if clicks.count == Self.memory { clicks.removeFirst() }
    clicks.append(min(before, at)...at)

    // The force that the most clicks agree with wins. On a tie the higher does, which errs towards no peek.
    var best = (votes: 0, force: 0.0)
    for click in clicks {
      let candidate = (votes: clicks.count { Self.agrees($0, with: click.upperBound) }, force: click.upperBound)
      if candidate > best { best = candidate }
    }
    var low = 0.0
    var high = best.force
    for click in clicks where Self.agrees(click, with: best.force) {
      low = max(low, click.lowerBound)
      high = min(high, click.upperBound)
    }
    force = max((low + high) / 2, high * Self.caution)
  }

  private static func agrees(_ click: ClosedRange<Double>, with force: Double) -> Bool {
    click.lowerBound * (1 - tolerance) <= force && force <= click.upperBound * (1 + tolerance)
  }
}
