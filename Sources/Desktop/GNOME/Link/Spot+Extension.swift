import PeekPopBindings
import PeekPopProtocol

extension Spot {
  /// Reads what Extension/spot.js writes.
  init?(fromExtension json: JSONValue) {
    guard let x = json["x"].double, let y = json["y"].double else { return nil }
    self.init(
      pointer: (x, y), modifiers: json["modifiers"].array.map { Set($0.compactMap { $0.named() }) },
      window: Self.window(json["window"]), iconAppID: json["iconAppId"].string)
  }

  private static func window(_ json: JSONValue) -> Window? {
    guard let frame = rectangle(json["frame"]), let surface = rectangle(json["surface"]) else { return nil }
    return Window(
      appID: json["appId"].string ?? "", process: Int32(clamping: json["pid"].integer ?? 0),
      title: json["title"].string ?? "", frame: frame, surface: surface, scale: json["scale"].double ?? 1,
      isX11: json["isX11"].bool ?? false, hasFocus: json["hasFocus"].bool ?? false)
  }

  private static func rectangle(_ json: JSONValue) -> Rectangle? {
    guard let numbers = json.array?.compactMap(\.double), numbers.count == 4 else { return nil }
    return Rectangle(x: numbers[0], y: numbers[1], width: numbers[2], height: numbers[3])
  }
}
