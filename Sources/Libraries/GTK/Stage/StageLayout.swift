import PeekPopKit

/// Where the parts of a peek come to rest in a window.
struct StageLayout {
  static let margin = 20.0
  static let gap = 10.0

  let window: Size
  let source: Rect

  /// The size that the content gets: what it wants, as far as the window allows.
  func cardSize(wanted: Size) -> Size {
    Size(width: wanted.width.clamped(1, room.width), height: wanted.height.clamped(1, room.height))
  }

  /// The preview by itself, over its source.
  func card(_ size: Size) -> Rect { fit(Rect(center: source.center, size: size)) }

  /// The preview with its actions below. It moves up to make room, and shrinks if that is not enough.
  func card(_ size: Size, above wanted: Size) -> (card: Rect, list: Rect) {
    let list = Size(width: wanted.width.clamped(1, room.width), height: wanted.height.clamped(1, room.height * 0.75))
    let scale = ((room.height - Self.gap - list.height) / size.height).clamped(0.01, 1)
    let shrunk = Size(width: size.width * scale, height: size.height * scale)
    let both = Size(width: max(shrunk.width, list.width), height: shrunk.height + Self.gap + list.height)
    let frame = fit(Rect(center: card(size).center, size: both))
    return (
      Rect(center: Point(x: frame.center.x, y: frame.y + shrunk.height / 2), size: shrunk),
      Rect(center: Point(x: frame.center.x, y: frame.y + frame.height - list.height / 2), size: list)
    )
  }

  /// A list without a preview: below its source if it fits there or has more room there, else above.
  func menu(_ wanted: Size) -> (frame: Rect, opensUpwards: Bool) {
    let top = source.y - Self.gap
    let bottom = source.y + source.height + Self.gap
    let above = top - room.y
    let below = room.y + room.height - bottom
    let opensUpwards = wanted.height > below && above > below
    // It scrolls rather than cover the finger, where letting go would run an action, unless the source is huge.
    let height = wanted.height.clamped(1, max(opensUpwards ? above : below, room.height / 4))
    let width = wanted.width.clamped(1, room.width)
    let frame = Rect(
      x: source.center.x - width / 2, y: opensUpwards ? top - height : bottom, width: width, height: height)
    return (fit(frame), opensUpwards)
  }

  private var room: Rect {
    Rect(
      x: Self.margin, y: Self.margin, width: max(window.width - 2 * Self.margin, 1),
      height: max(window.height - 2 * Self.margin, 1))
  }

  private func fit(_ rect: Rect) -> Rect {
    Rect(
      x: rect.x.clamped(room.x, room.x + room.width - rect.width).rounded(),
      y: rect.y.clamped(room.y, room.y + room.height - rect.height).rounded(), width: rect.width, height: rect.height)
  }
}

extension Rect {
  init(center: Point, size: Size) {
    self.init(x: center.x - size.width / 2, y: center.y - size.height / 2, width: size.width, height: size.height)
  }

  var size: Size { Size(width: width, height: height) }

  /// Larger by `pixels` along its longer side, around the same middle and in the same shape.
  func swollen(by pixels: Double) -> Rect {
    let scale = 1 + pixels / max(width, height, 1)
    return Rect(center: center, size: Size(width: width * scale, height: height * scale))
  }

  /// The rectangle that is `share` of the way to `other`.
  func blended(with other: Rect, _ share: Double) -> Rect {
    func blend(_ part: (Rect) -> Double) -> Double { part(self) + (part(other) - part(self)) * share }
    return Rect(x: blend(\.x), y: blend(\.y), width: blend(\.width), height: blend(\.height))
  }

  /// The part of it that is inside `other`, at least a pixel in size.
  func clipped(to other: Rect) -> Rect {
    let right = other.x + other.width
    let bottom = other.y + other.height
    let left = x.clamped(other.x, right)
    let top = y.clamped(other.y, bottom)
    return Rect(
      x: left, y: top, width: (x + width).clamped(left + 1, right) - left,
      height: (y + height).clamped(top + 1, bottom) - top)
  }
}
