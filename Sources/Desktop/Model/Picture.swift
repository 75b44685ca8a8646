/// A small part of the screen.
package struct Picture: Equatable, Sendable {
  /// How far it reaches from the pointer. That holds a long word, or a line of subtitles, and no more.
  package static let reach = Point(240, 48)

  package let area: Rectangle
  /// A PNG or a PGM.
  package let file: [UInt8]

  package init(area: Rectangle, file: [UInt8]) {
    self.area = area
    self.file = file
  }

  /// - Parameter colours: Rows of `stride` bytes. Each pixel has four, with green second and its colours first.
  package init(area: Rectangle, width: Int, stride: Int, colours: [UInt8]) {
    let height = stride > 0 ? colours.count / stride : 0
    let shades = (0..<width * height).map { index in
      let start = index / width * stride + index % width * 4
      return UInt8((Int(colours[start]) + 2 * Int(colours[start + 1]) + Int(colours[start + 2])) / 4)
    }
    self.init(area: area, file: Self.greyFile(width: width, height: height, shades: shades))
  }

  package static func greyFile(width: Int, height: Int, shades: [UInt8]) -> [UInt8] {
    Array("P5 \(width) \(height) 255\n".utf8) + shades
  }

  /// In whole pixels, and never beyond the window.
  package static func area(around pointer: Point, in window: Rectangle) -> Rectangle? {
    let start = pointwiseMax(pointer - reach, Point(window.x, window.y)).rounded(.up)
    let end = pointwiseMin(pointer + reach, Point(window.x + window.width, window.y + window.height)).rounded(.down)
    let area = Rectangle(x: start.x, y: start.y, width: end.x - start.x, height: end.y - start.y)
    return area.contains(pointer) && abs(start.x) < 1e6 && abs(start.y) < 1e6 ? area : nil
  }
}
