import PeekPopBindings
import PeekPopProtocol

extension Spot {
  /// From the script's answer to `begin`.
  init?(fromScript answer: JSONValue, modifiers: Set<Modifier>?) {
    guard let x = answer["x"].double, let y = answer["y"].double else { return nil }
    self.init(pointer: (x, y), modifiers: modifiers, window: Window(fromScript: answer["window"]))
  }
}

extension Spot.Window {
  fileprivate init?(fromScript window: JSONValue) {
    guard let frame = Spot.Rectangle(window["frame"]), let surface = Spot.Rectangle(window["surface"]) else {
      return nil
    }
    // An app may give the path of its desktop entry. In a mere name, as in org.telegram.desktop, the ending belongs.
    var entry = window["desktopFile"].string?.split(separator: "/").last
    if entry?.hasSuffix(".desktop") == true && window["desktopFile"].string?.hasPrefix("/") == true {
      entry?.removeLast(".desktop".count)
    }
    self.init(
      appID: entry.map(String.init) ?? window["class"].string ?? "",
      process: window["process"].int.flatMap(Int32.init(exactly:)) ?? 0, title: window["title"].string ?? "",
      frame: frame, surface: surface, scale: window["scale"].double ?? 1, isX11: window["isX11"].bool ?? false,
      hasFocus: window["hasFocus"].bool ?? false)
  }
}

extension Spot.Rectangle {
  fileprivate init?(_ value: JSONValue) {
    guard let numbers = value.array?.compactMap(\.double), numbers.count == 4 else { return nil }
    self.init(x: numbers[0], y: numbers[1], width: numbers[2], height: numbers[3])
  }
}

extension Popup {
  /// Cut to what KWin can lay out between two frames, since the whole desktop waits meanwhile.
  var shortened: Popup {
    var popup = self
    popup.title = title?.shortened(to: 300)
    popup.subtitle = subtitle?.shortened(to: 300)
    popup.paragraphs = paragraphs.prefix(1000).map {
      Paragraph($0.style, $0.text.shortened(to: 8000), label: $0.label?.shortened(to: 8))
    }
    if paragraphs.count > popup.paragraphs.count { popup.paragraphs.append(Paragraph(.note, "…")) }
    return popup
  }
}

extension String {
  /// Counts scalars, as one character can hold any number of them.
  fileprivate func shortened(to limit: Int) -> String {
    let start = unicodeScalars.prefix(limit)
    return start.endIndex == endIndex ? self : String(start) + "…"
  }
}
