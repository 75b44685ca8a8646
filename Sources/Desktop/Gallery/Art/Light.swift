import PeekPopKit

/// The colours of a time of day, and where its sun or moon stands.
struct Light: Equatable {
  var zenith: Colour
  var sky: Colour
  var horizon: Colour
  var sun: Colour
  var farLand: Colour
  var nearLand: Colour
  /// In picture heights, from the middle of the top edge.
  var sunPosition: Point
  var stars = 0.0

  func mixed(with other: Light, _ share: Double) -> Light {
    func mix(_ part: (Light) -> Colour) -> Colour { part(self).mixed(with: part(other), share) }
    return Light(
      zenith: mix(\.zenith), sky: mix(\.sky), horizon: mix(\.horizon), sun: mix(\.sun), farLand: mix(\.farLand),
      nearLand: mix(\.nearLand), sunPosition: sunPosition, stars: stars + (other.stars - stars) * share)
  }
}

enum Hour: String, CaseIterable {
  case dawn, morning, noon, evening, dusk, night

  var light: Light {
    switch self {
    case .dawn:
      Light(
        zenith: 0x6c7fc4, sky: 0xe8a9c0, horizon: 0xffe0b8, sun: 0xfff6e0, farLand: 0xc79ab8, nearLand: 0x37325e,
        sunPosition: Point(x: -0.45, y: 0.36))
    case .morning:
      Light(
        zenith: 0x5fb4d9, sky: 0xb5e3e0, horizon: 0xfdf3cf, sun: 0xffffff, farLand: 0x93c7bd, nearLand: 0x14504e,
        sunPosition: Point(x: -0.3, y: 0.22))
    case .noon:
      Light(
        zenith: 0x2a7fdb, sky: 0x7cc0f2, horizon: 0xdff2fb, sun: 0xffffff, farLand: 0x8fb6dc, nearLand: 0x173f63,
        sunPosition: Point(x: 0.05, y: 0.14))
    case .evening:
      Light(
        zenith: 0xe8794e, sky: 0xf9b263, horizon: 0xffe9a8, sun: 0xfffbe6, farLand: 0xe99a62, nearLand: 0x5c2230,
        sunPosition: Point(x: 0.3, y: 0.28))
    case .dusk:
      Light(
        zenith: 0x2d2462, sky: 0xb04a86, horizon: 0xff9d6b, sun: 0xffe2a8, farLand: 0x96467f, nearLand: 0x1d1438,
        sunPosition: Point(x: 0.42, y: 0.4), stars: 0.35)
    case .night:
      Light(
        zenith: 0x080d2b, sky: 0x172a5c, horizon: 0x3b6494, sun: 0xe9f0ff, farLand: 0x28457a, nearLand: 0x060b1e,
        sunPosition: Point(x: -0.25, y: 0.2), stars: 1)
    }
  }
}
