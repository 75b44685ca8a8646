/// How far each of a peek's animations has come. All but the sizes run from 0 to 1.
struct StageMotion {
  var dimming = Eased()
  var swelling = Eased()
  /// From the source to the preview.
  var growth = Eased()
  /// From the preview towards the pop.
  var pressure = Eased()
  /// From the preview to the whole window, after the pop.
  var opening = Eased()
  /// The actions coming in.
  var reveal = Eased()
  var width = Eased(tolerance: 0.5)
  var height = Eased(tolerance: 0.5)

  private static var parts: [WritableKeyPath<Self, Eased>] {
    [\.dimming, \.swelling, \.growth, \.pressure, \.opening, \.reveal, \.width, \.height]
  }

  var isSettled: Bool { Self.parts.allSatisfy { self[keyPath: $0].isSettled } }

  mutating func advance(by seconds: Double) {
    for part in Self.parts { self[keyPath: part].advance(by: seconds) }
  }
}
