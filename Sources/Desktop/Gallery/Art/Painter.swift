import CGTK
import PeekPopKit

struct Colour: Equatable {
  var red: Double
  var green: Double
  var blue: Double
  var alpha = 1.0

  func mixed(with other: Colour, _ share: Double) -> Colour {
    func mix(_ part: (Colour) -> Double) -> Double { part(self) + (part(other) - part(self)) * share }
    return Colour(red: mix(\.red), green: mix(\.green), blue: mix(\.blue), alpha: mix(\.alpha))
  }

  func opacity(_ alpha: Double) -> Colour { Colour(red: red, green: green, blue: blue, alpha: alpha) }
}

extension Colour: ExpressibleByIntegerLiteral {
  /// As in `0xRRGGBB`.
  init(integerLiteral hex: Int) {
    self.init(red: Double(hex >> 16 & 255) / 255, green: Double(hex >> 8 & 255) / 255, blue: Double(hex & 255) / 255)
  }
}

/// The few shapes that the gallery draws, on a Cairo context.
struct Painter {
  enum Ink {
    case plain(Colour)
    /// Evenly spaced colours from one height to another.
    case fade([Colour], top: Double, bottom: Double)
    case glow(Colour, center: Point, radius: Double)
  }

  let cairo: OpaquePointer?

  func fill(_ ink: Ink) {
    use(ink)
    cairo_paint(cairo)
  }

  func fill(_ corners: [Point], _ ink: Ink) {
    for corner in corners { cairo_line_to(cairo, corner.x, corner.y) }
    use(ink)
    cairo_fill(cairo)
  }

  func disc(at center: Point, radius: Double, _ ink: Ink) {
    cairo_arc(cairo, center.x, center.y, radius, 0, 2 * .pi)
    use(ink)
    cairo_fill(cairo)
  }

  func line(from start: Point, to end: Point, width: Double, _ colour: Colour) {
    cairo_move_to(cairo, start.x, start.y)
    cairo_line_to(cairo, end.x, end.y)
    stroke(width: width, colour)
  }

  /// `share` of a circle around the origin, clockwise from the top.
  func arc(radius: Double, share: Double, width: Double, _ colour: Colour) {
    guard share > 0 else { return }
    cairo_arc(cairo, 0, 0, radius, -.pi / 2, (2 * share - 0.5) * .pi)
    stroke(width: width, colour)
  }

  /// A pointed leaf from the origin upwards.
  func petal(length: Double, width: Double, _ ink: Ink) {
    cairo_move_to(cairo, 0, 0)
    cairo_curve_to(cairo, width, -0.3 * length, 0.6 * width, -0.8 * length, 0, -length)
    cairo_curve_to(cairo, -0.6 * width, -0.8 * length, -width, -0.3 * length, 0, 0)
    use(ink)
    cairo_fill(cairo)
  }

  func transformed(origin: Point = Point(x: 0, y: 0), scale: Double = 1, turns: Double = 0, _ draw: () -> Void) {
    cairo_save(cairo)
    cairo_translate(cairo, origin.x, origin.y)
    cairo_scale(cairo, scale, scale)
    cairo_rotate(cairo, 2 * .pi * turns)
    draw()
    cairo_restore(cairo)
  }

  private func stroke(width: Double, _ colour: Colour) {
    use(.plain(colour))
    cairo_set_line_width(cairo, width)
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND)
    cairo_stroke(cairo)
  }

  private func use(_ ink: Ink) {
    switch ink {
    case .plain(let colour):
      cairo_set_source_rgba(cairo, colour.red, colour.green, colour.blue, colour.alpha)
    case .fade(let colours, let top, let bottom):
      use(cairo_pattern_create_linear(0, top, 0, bottom), colours)
    case .glow(let colour, let center, let radius):
      let colours = [1, 0.45, 0.15, 0].map { colour.opacity(colour.alpha * $0) }
      use(cairo_pattern_create_radial(center.x, center.y, 0, center.x, center.y, radius), colours)
    }
  }

  private func use(_ gradient: OpaquePointer?, _ colours: [Colour]) {
    for (index, colour) in colours.enumerated() {
      let offset = Double(index) / Double(max(colours.count - 1, 1))
      cairo_pattern_add_color_stop_rgba(gradient, offset, colour.red, colour.green, colour.blue, colour.alpha)
    }
    cairo_set_source(cairo, gradient)
    cairo_pattern_destroy(gradient)
  }
}
