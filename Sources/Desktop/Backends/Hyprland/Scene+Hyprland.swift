import PeekPopModel
import PeekPopProtocol

extension Scene {
  init(monitors: JSONValue, clients: JSONValue, layers: JSONValue) {
    self.init()
    let clients = (clients.array ?? []).filter { $0["mapped"].bool == true && $0["hidden"].bool != true }
    for monitor in monitors.array ?? [] {
      let scale = max(monitor["scale"].double ?? 1, 0.1)
      var screen = Rectangle(members: monitor)
      if (monitor["transform"].int ?? 0) % 2 == 1 { (screen.width, screen.height) = (screen.height, screen.width) }
      (screen.width, screen.height) = (screen.width / scale, screen.height / scale)
      screens.append(screen)
      // A special workspace takes all clicks, also those beside its windows.
      let special = monitor["specialWorkspace"]["id"]
      let workspace = special.int ?? 0 == 0 ? monitor["activeWorkspace"]["id"] : special
      windows += Self.stacked(clients.filter { $0["workspace"]["id"] == workspace }).compactMap {
        AppWindow(client: $0, scale: scale)
      }
      covers += Self.covers(among: layers[monitor["name"].string ?? ""]["levels"], on: screen)
    }
  }

  /// Hyprland lists floating windows from the bottom up. One that has not had the focus since lies under a full screen.
  private static func stacked(_ clients: [JSONValue]) -> [JSONValue] {
    let age = { (client: JSONValue) in client["focusHistoryID"].int ?? .max }
    let floating = clients.filter { $0["floating"].bool == true }.reversed()
    guard let full = clients.first(where: { $0["fullscreen"].int ?? 0 > 0 }) else {
      return floating + clients.filter { $0["floating"].bool != true }.sorted { age($0) < age($1) }
    }
    return floating.filter { $0["pinned"].bool == true || $0["overFullscreen"].bool ?? (age($0) < age(full)) } + [full]
  }

  /// A shell may keep a clear layer over the whole screen, which hides nothing.
  private static func covers(among levels: JSONValue, on screen: Rectangle) -> [Rectangle] {
    let above = ["2", "3"].flatMap { levels[$0].array ?? [] }.filter { $0["namespace"].string != layerNamespace }
    return above.compactMap { layer in Rectangle(["x", "y", "w", "h"].compactMap { layer[$0].double }) }
      .filter { $0.width * $0.height < 0.8 * screen.width * screen.height }
  }
}

extension AppWindow {
  fileprivate init?(client: JSONValue, scale: Double) {
    let numbers = (client["at"].array ?? []) + (client["size"].array ?? [])
    guard let frame = Rectangle(numbers.compactMap(\.double)) else { return nil }
    self.init(
      appID: client["class"].string ?? "", process: Int32(clamping: client["pid"].integer ?? 0),
      title: client["title"].string ?? "", frame: frame, surface: frame, scale: scale,
      isX11: client["xwayland"].bool == true, hasFocus: client["focusHistoryID"].int == 0)
    mayLieUnderMenu = !isX11
    let address = client["address"].string.flatMap { UInt64($0.dropFirst(2), radix: 16) }
    handle = address.map(UInt32.init(truncatingIfNeeded:))
  }
}
