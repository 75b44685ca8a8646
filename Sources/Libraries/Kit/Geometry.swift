/// A position or a distance, rightwards and downwards. In a view, the unit is the toolkit's pixel.
public struct Point: Equatable, Sendable {
  /// The distance rightwards.
  public var x: Double
  /// The distance downwards.
  public var y: Double

  /// Makes a point.
  public init(x: Double, y: Double) {
    self.x = x
    self.y = y
  }
}

/// A size in the toolkit's pixels.
public struct Size: Equatable, Sendable {
  /// The horizontal extent.
  public var width: Double
  /// The vertical extent.
  public var height: Double

  /// Makes a size.
  public init(width: Double, height: Double) {
    self.width = width
    self.height = height
  }
}

/// A rectangle in the toolkit's pixels.
public struct Rect: Equatable, Sendable {
  /// The left edge.
  public var x: Double
  /// The top edge.
  public var y: Double
  /// The horizontal extent.
  public var width: Double
  /// The vertical extent.
  public var height: Double

  /// Makes a rectangle from its top left corner and its size.
  public init(x: Double, y: Double, width: Double, height: Double) {
    self.x = x
    self.y = y
    self.width = width
    self.height = height
  }

  /// The point in the middle.
  public var center: Point { Point(x: x + width / 2, y: y + height / 2) }

  /// Whether `point` is inside. The right and bottom edges are outside.
  public func contains(_ point: Point) -> Bool {
    point.x >= x && point.x < x + width && point.y >= y && point.y < y + height
  }
}

extension Double {
  /// The nearest value from `low` to `high`. NaN gives `low`, and so do bounds in the wrong order.
  package func clamped(_ low: Double, _ high: Double) -> Double {
    self > low && high > low ? Swift.min(self, high) : low
  }
}
