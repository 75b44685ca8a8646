/// A key that changes what other keys and clicks do.
package enum Modifier: String, CaseIterable, Sendable {
  case ctrl, shift, alt, `super`
}

/// Where a press is, as the desktop tells it. All lengths are the desktop's logical pixels.
package struct Spot: Equatable, Sendable {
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
  }

  package struct Window: Equatable, Sendable {
    /// The name of the app's desktop entry without `.desktop`; else its GTK application id, Wayland app id or class.
    package var appID: String
    package var process: Int32
    package var title: String
    /// What the user sees as the window: with its title bar, without its shadow.
    package var frame: Rectangle
    /// What the app draws: without a title bar that the desktop adds, with a shadow that the app adds.
    package var surface: Rectangle
    /// Of the monitor that the window is on.
    package var scale: Double
    package var isX11: Bool
    /// It tells apart two windows that are otherwise alike.
    package var hasFocus: Bool

    package init(
      appID: String, process: Int32, title: String, frame: Rectangle, surface: Rectangle, scale: Double, isX11: Bool,
      hasFocus: Bool = true
    ) {
      self.appID = appID
      self.process = process
      self.title = title
      self.frame = frame
      self.surface = surface
      self.scale = scale
      self.isX11 = isX11
      self.hasFocus = hasFocus
    }
  }

  /// Nil where the desktop does not say.
  package var pointer: (x: Double, y: Double)? { position.map { ($0.x, $0.y) } }
  /// Nil where the desktop does not say.
  package var modifiers: Set<Modifier>?
  package var window: Window?
  /// The app whose icon in the desktop's own launcher is under the pointer.
  package var iconAppID: String?
  private var position: SIMD2<Double>?

  package init(
    pointer: (x: Double, y: Double)?, modifiers: Set<Modifier>? = nil, window: Window? = nil, iconAppID: String? = nil
  ) {
    position = pointer.map { SIMD2($0.x, $0.y) }
    self.modifiers = modifiers
    self.window = window
    self.iconAppID = iconAppID
  }
}

/// What an app has under the pointer. A link usually has a word too.
package struct Target: Equatable, Sendable {
  package var word: String?
  /// An absolute address.
  package var link: String?
  /// An absolute path.
  package var file: String?

  package init(word: String? = nil, link: String? = nil, file: String? = nil) {
    self.word = word
    self.link = link
    self.file = file
  }
}
