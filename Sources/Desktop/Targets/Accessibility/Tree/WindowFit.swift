import PeekPopModel

/// How an app's own coordinates lie on the desktop.
///
/// A Wayland app does not know where it is, and toolkits differ in what they call their window: GTK 4 and Firefox the
/// frame, GTK 3 the surface with its shadow, Qt what is inside the title bar. Some count device pixels. So the size
/// that the app gives is matched against the sizes that the desktop gives.
struct WindowFit: Equatable {
  /// The app's pixels for each of the desktop's.
  private let scale: Double
  private let origin: Point

  /// Nil if `extents` cannot be this window's.
  init?(_ extents: Box, to window: AppWindow) {
    guard extents.width > 0, extents.height > 0 else { return nil }
    let size = Point(Double(extents.width), Double(extents.height))
    // Under X11 an app scales itself, by a factor that the desktop does not know.
    let ownScales = window.isX11 ? [size.x / window.surface.width, size.x / window.frame.width] : []
    for scale in [1, window.scale, window.scale.rounded(.up), 1 / window.scale] + ownScales where scale > 0 {
      guard let corner = Self.corner(ofArea: size / scale, in: window, slack: max(1 / scale, 1) + 0.5) else { continue }
      self.scale = scale
      origin = corner - Point(Double(extents.x), Double(extents.y)) / scale
      return
    }
    return nil
  }

  func convert(_ point: Point) -> Pixel? {
    let place = ((point - origin) * scale).rounded(.down)
    return abs(place.x) < 1e6 && abs(place.y) < 1e6 ? Pixel(Int32(place.x), Int32(place.y)) : nil
  }

  func rectangle(of box: Box) -> Rectangle {
    Rectangle(
      x: origin.x + Double(box.x) / scale, y: origin.y + Double(box.y) / scale, width: Double(box.width) / scale,
      height: Double(box.height) / scale)
  }

  /// The indices of the names that suit a title best. Qt and KWin add to a title, as in "Music — Dolphin <2>".
  static func closest(_ names: [String], to title: String) -> [Int] {
    let lengths = names.map { title.hasPrefix($0) ? $0.count : -1 }
    let longest = lengths.max()
    return names.indices.filter { lengths[$0] == longest }
  }

  private static func corner(ofArea size: Point, in window: AppWindow, slack: Double) -> Point? {
    for area in [window.frame, window.surface]
    where abs(area.width - size.x) <= slack && abs(area.height - size.y) <= slack {
      return Point(area.x, area.y)
    }
    // There is a title bar that the app does not count, and a border that is the same on the other three sides.
    let border = (window.frame.width - size.x) / 2
    let titleBar = window.frame.height - size.y - border
    guard (0...8).contains(border), (16...96).contains(titleBar) else { return nil }
    return Point(window.frame.x + border, window.frame.y + titleBar)
  }
}
