import PeekPopModel
import PeekPopProtocol

// What the GNOME Shell extension and the KWin script both send.

extension Point {
  init?(json: JSONValue) {
    guard let x = json["x"].double, let y = json["y"].double else { return nil }
    self.init(x, y)
  }
}

extension Rectangle {
  init?(json: JSONValue) { self.init(json.array?.compactMap(\.double) ?? []) }
}

extension AppWindow {
  init?(json: JSONValue, appID: String?) {
    guard let frame = Rectangle(json: json["frame"]), let surface = Rectangle(json: json["surface"]) else { return nil }
    self.init(
      appID: appID ?? "", process: json["pid"].int.flatMap(Int32.init(exactly:)) ?? 0,
      title: json["title"].string ?? "",
      frame: frame, surface: surface, scale: json["scale"].double ?? 1, isX11: json["isX11"].bool ?? false,
      hasFocus: json["hasFocus"].bool ?? false)
  }
}
