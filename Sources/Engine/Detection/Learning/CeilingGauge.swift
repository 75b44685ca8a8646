/// Finds where a sensor stops, whatever range it declares.
///
/// A finger trembles, and so does the force that it makes. A force that stands exactly still, in one click after
/// another, and is never passed, is the sensor's end.
struct CeilingGauge: Sendable {
  private static let fewestFrames = 8
  private static let fewestClicks = 3
  /// A sensor that is too coarse or too smooth to show a tremor stands still at any force.
  private static let fewestTremors = 8

  private var highest = 0.0
  private var clicksAtHighest = 0
  private var lastClick = 0
  private var framesAtHighest = 0
  private var lastLoad = 0.0
  private var lastStep = 0.0
  private var hasJustTurned = false
  private var tremors = 0

  var plateau: Double? { clicksAtHighest >= Self.fewestClicks && tremors >= Self.fewestTremors ? highest : nil }

  mutating func follow(load: Double, click: Int?) {
    if tremors < Self.fewestTremors { countTremor(load) }
    if load > highest { (highest, clicksAtHighest, framesAtHighest, lastClick) = (load, 0, 0, 0) }
    framesAtHighest = load == highest ? framesAtHighest + 1 : 0
    guard framesAtHighest >= Self.fewestFrames, highest > 0, let click, click != lastClick else { return }
    lastClick = click
    clicksAtHighest += 1
  }

  /// No hand turns twice in two frames on purpose.
  private mutating func countTremor(_ load: Double) {
    let step = load - lastLoad
    let hasTurned = step * lastStep < 0
    if hasTurned && hasJustTurned { tremors += 1 }
    (lastLoad, lastStep, hasJustTurned) = (load, step, hasTurned)
  }
}
