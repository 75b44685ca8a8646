import PeekPopProtocol

/// A place on the desktop, in its logical pixels.
package typealias Point = SIMD2<Double>

/// An area of the desktop, in its logical pixels.
package struct Rectangle: Equatable, Sendable {
  package var x: Double
  package var y: Double
  package var width: Double
  package var height: Double

  package init(x: Double, y: Double, width: Double, height: Double) {
    self.x = x
    self.y = y
    self.width = width
    self.height = height
  }

  package var middle: Point { Point(x + width / 2, y + height / 2) }

  package var numbers: [Double] { [x, y, width, height] }

  package func contains(_ point: Point, margin: Double = 0) -> Bool {
    point.x >= x - margin && point.x < x + width + margin && point.y >= y - margin && point.y < y + height + margin
  }

  package func scaled(by factor: Double) -> Rectangle {
    Rectangle(x: x * factor, y: y * factor, width: width * factor, height: height * factor)
  }

  /// From x, y, width and height.
  package init?(_ numbers: [Double]) {
    guard numbers.count == 4 else { return nil }
    self.init(x: numbers[0], y: numbers[1], width: numbers[2], height: numbers[3])
  }
}

extension Point {
  package init?(json: JSONValue) {
    guard let x = json["x"].double, let y = json["y"].double else { return nil }
    self.init(x, y)
  }
}

extension Rectangle {
  package init?(json: JSONValue) { self.init(json.array?.compactMap(\.double) ?? []) }
}
