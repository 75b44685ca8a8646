import PeekPopProtocol

/// A place on a device, or a step across it, in millimetres along the device's own axes.
package struct Point: Equatable, Sendable {
  package var x: Double
  package var y: Double

  package init(x: Double, y: Double) {
    self.x = x
    self.y = y
  }

  package var length: Double { (x * x + y * y).squareRoot() }

  package static func - (end: Point, start: Point) -> Point { Point(x: end.x - start.x, y: end.y - start.y) }
}

/// libinput's calibration matrix: the top two rows of an affine map on positions from 0 to 1.
package struct CalibrationMatrix: Equatable, Sendable {
  package static let identity = CalibrationMatrix(checked: [1, 0, 0, 0, 1, 0])

  package let values: [Double]

  private init(checked: [Double]) { values = checked }

  /// Nil unless there are six sane numbers that do not flatten the device to a line.
  package init?(_ values: [Double]) {
    guard values.count == 6, values.allSatisfy({ abs($0) <= 1000 }),
      abs(values[0] * values[4] - values[1] * values[3]) > 1e-6
    else { return nil }
    self.values = values
  }

  /// From the text of udev's property.
  package init?(property: some StringProtocol) {
    self.init(property.split(whereSeparator: \.isWhitespace).map { Double($0) ?? .nan })
  }
}

/// Turns a finger's place on the device into what the user sees as right and down.
struct Orientation: Sendable {
  /// One row of the matrix, for positions in millimetres.
  private struct Row {
    var gradient: Point
    var offset: Double

    func position(of point: Point) -> Double { (dot(point) + offset).clamped(to: 0...1) }
    /// Real millimetres along this row's direction, whatever the matrix scales by.
    func travel(of step: Point) -> Double { dot(step) / gradient.length }
    private func dot(_ point: Point) -> Double { gradient.x * point.x + gradient.y * point.y }
  }

  private let right: Row
  private let down: Row

  init(_ matrix: CalibrationMatrix, size: Point) {
    let values = matrix.values
    right = Row(gradient: Point(x: values[0] / size.x, y: values[1] / size.y), offset: values[2])
    down = Row(gradient: Point(x: values[3] / size.x, y: values[4] / size.y), offset: values[5])
  }

  func pan(from start: Point, to point: Point) -> Pan {
    let step = point - start
    return Pan(
      dx: right.travel(of: step), dy: down.travel(of: step), x: right.position(of: point), y: down.position(of: point))
  }
}
