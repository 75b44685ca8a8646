import Glibc
import PeekPopKit

/// A picture, computed from a seed. It is one unit high and as wide as its frame, so it suits any shape.
struct Landscape: Equatable {
  enum Terrain {
    case peaks, lake, dunes, forest
  }

  var terrain: Terrain
  var seed: Double
  var light: Light

  func draw(with painter: Painter, size: Size) {
    guard size.height > 0 else { return }
    let reach = size.width / size.height / 2 + 0.05
    painter.transformed(origin: Point(x: size.width / 2, y: 0), scale: size.height) {
      drawSky(painter, reach: reach)
      let count = terrain == .lake ? 3 : 5
      for layer in 0..<count { drawRidge(layer, nearness: Double(layer) / 4, painter, reach: reach) }
      if terrain == .lake { drawWater(painter, reach: reach) }
    }
  }

  private func drawSky(_ painter: Painter, reach: Double) {
    let sun = sunPosition(reach: reach)
    painter.fill(.fade([light.zenith, light.sky, light.horizon], top: 0, bottom: 0.58))
    for star in 0..<Int(reach * 110) where light.stars > 0 {
      let place = Point(x: (random(star, 1) * 2 - 1) * reach, y: random(star, 2) * 0.55)
      let colour = (0xffffff as Colour).opacity(light.stars * (1 - place.y / 0.55))
      painter.disc(at: place, radius: 0.0012 + 0.0025 * random(star, 3), .plain(colour))
    }
    painter.fill(.glow(light.sun.opacity(0.6 - 0.3 * light.stars), center: sun, radius: 0.42))
    painter.disc(at: sun, radius: 0.06, .plain(light.sun))
  }

  private func drawRidge(_ layer: Int, nearness: Double, _ painter: Painter, reach: Double) {
    let base = 0.52 + nearness * (terrain == .lake ? 0.34 : 0.4)
    let colour = light.farLand.mixed(with: light.nearLand, nearness)
    let crest = { (x: Double) in Point(x: x, y: base - rise(at: x, layer: layer) * (1 - 0.45 * nearness)) }
    let outline = stride(from: -reach, through: reach, by: 0.008).map(crest)
    let haze = colour.mixed(with: light.horizon, 0.4 * (1 - nearness))
    let ink = Painter.Ink.fade([colour, haze], top: base - 0.1, bottom: base + 0.14)
    painter.fill(outline + [Point(x: reach, y: 1), Point(x: -reach, y: 1)], ink)
    guard terrain == .forest && layer > 0 || terrain == .peaks && layer == 4 else { return }
    let spacing = 0.014 + 0.04 * nearness
    for tree in -Int(reach / spacing)...Int(reach / spacing) where random(tree, layer + 20) > 0.3 {
      let height = (0.03 + 0.13 * nearness) * (0.6 + 0.6 * random(tree, layer + 30))
      drawPine(at: crest((Double(tree) + random(tree, layer + 40)) * spacing), height: height, painter, ink)
    }
  }

  private func drawPine(at foot: Point, height: Double, _ painter: Painter, _ ink: Painter.Ink) {
    for tier in [0.0, 0.25, 0.5] {
      let bottom = foot.y + height * (0.12 - tier)
      let spread = height * 0.24 * (1 - tier)
      let corners = [(-spread, bottom), (0, bottom - height * 0.6), (spread, bottom)]
      painter.fill(corners.map { Point(x: foot.x + $0, y: $1) }, ink)
    }
  }

  private func drawWater(_ painter: Painter, reach: Double) {
    let shore = 0.71
    let sun = sunPosition(reach: reach)
    let corners = [(-reach, shore), (reach, shore), (reach, 1), (-reach, 1)].map { Point(x: $0, y: $1) }
    painter.fill(corners, .fade([light.horizon, light.sky, light.zenith], top: shore - 0.05, bottom: 1.05))
    let reflection = stride(from: -reach, through: reach, by: 0.008).map {
      Point(x: $0, y: shore + 0.02 + 0.6 * max(rise(at: $0, layer: 2), 0))
    }
    let shadow = light.farLand.mixed(with: light.nearLand, 0.6).opacity(0.4)
    painter.fill(reflection + [Point(x: reach, y: shore), Point(x: -reach, y: shore)], .plain(shadow))
    for ripple in 0..<34 {
      let depth = Double(ripple) / 34
      let y = shore + 0.012 + 0.27 * depth * depth.squareRoot()
      let half = 0.008 + 0.04 * random(ripple, 6)
      let x = sun.x + (0.05 + 0.16 * depth) * (random(ripple, 5) - 0.5)
      let colour = light.sun.opacity(0.65 - 0.5 * depth)
      painter.line(from: Point(x: x - half, y: y), to: Point(x: x + half, y: y), width: 0.003 + 0.003 * depth, colour)
    }
  }

  /// Nearer the middle in a narrow picture.
  private func sunPosition(reach: Double) -> Point {
    Point(x: light.sunPosition.x * min(reach / 0.8, 1), y: light.sunPosition.y)
  }

  private func rise(at x: Double, layer: Int) -> Double {
    let phase = 40 * random(layer, 7)
    switch terrain {
    case .dunes, .forest:
      return 0.06 * sin(2.8 * x + phase) + 0.025 * sin(6.1 * x + 2 * phase)
    case .peaks, .lake:
      let octaves = [(3.4, 0.22), (9, 0.06), (26, 0.018)]
      return octaves.reduce(-0.09) { $0 + $1.1 * jaggedNoise(at: x * $1.0 + phase, layer: layer) }
    }
  }

  private func jaggedNoise(at x: Double, layer: Int) -> Double {
    let cell = Int(x.rounded(.down))
    let share = x - x.rounded(.down)
    return random(cell, layer + 10) * (1 - share) + random(cell + 1, layer + 10) * share
  }

  /// From 0 to 1, and always the same for the same picture and arguments.
  private func random(_ index: Int, _ stream: Int) -> Double {
    let scrambled = sin(Double(index) * 127.1 + Double(stream) * 311.7 + seed * 74.7) * 43758.5453
    return scrambled - scrambled.rounded(.down)
  }
}
