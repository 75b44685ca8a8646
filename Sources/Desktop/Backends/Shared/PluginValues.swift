import PeekPopModel
import PeekPopProtocol

// What the GNOME Shell extension and the KWin script both send.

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
