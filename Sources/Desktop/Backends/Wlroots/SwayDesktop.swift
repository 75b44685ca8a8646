import PeekPopGLib
import PeekPopModel
import PeekPopProtocol
import PeekPopSystem

/// sway tells neither the pointer nor the modifiers. It tells the window with the focus, which a click gives to the
/// window under it.
final class SwayDesktop: SystemBackend, PointerLocator, PressGate {
  private enum Question: UInt32 {
    case tree = 4
    case inputs = 100
  }

  static let knowsPointer = false

  private static let magic = Array("i3-ipc".utf8)
  private static let headerSize = 14
  private static let largestAnswer = 4 << 20

  private let path: String

  static func suits(_ login: Login) -> Bool { login.variable("SWAYSOCK") != nil && login.displayServer != .x11 }

  init?(on bus: MessageBus?) {
    guard let path = environment("SWAYSOCK") else { return nil }
    self.path = path
  }

  func beginPress(reply: @escaping (Result<PointerLocation, Miss>) -> Void) {
    askInBackground(
      "sway",
      { [path] task in
        let window = Self.ask(.tree, at: path, within: task).flatMap(Self.focusedWindow)
        return PointerLocation(window: window.map(DesktopEntries.identifying))
      }, reply: reply)
  }

  func check(_ device: Device?, reply: @escaping (Miss?) -> Void) {
    checkInBackground(
      "sway",
      { [path] task in
        if let tree = Self.ask(.tree, at: path, within: task), Self.isLocked(tree) { return .locked }
        guard let device, let inputs = Self.ask(.inputs, at: path, within: task) else { return nil }
        return Self.isSwitchedOff(device, among: inputs) ? .deviceOff : nil
      }, reply: reply)
  }

  /// A locker takes the focus from every window and workspace. Otherwise one of them has it, even under a launcher.
  static func isLocked(_ tree: JSONValue) -> Bool { tree["nodes"].array != nil && focusedNode(in: tree) == nil }

  static func isSwitchedOff(_ device: Device, among inputs: JSONValue) -> Bool {
    let all = inputs.array ?? []
    let hasMouse = all.contains { $0["type"].string == "pointer" && ($0["vendor"].int ?? 0) > 2 }
    let modes = all.filter { $0["name"].string == device.name }.map { $0["libinput"]["send_events"].string }
    return !modes.isEmpty && modes.allSatisfy { $0 == "disabled" || $0 == "disabled_on_external_mouse" && hasMouse }
  }

  static func focusedWindow(in tree: JSONValue) -> AppWindow? {
    guard let node = focusedNode(in: tree),
      let name = node["app_id"].string ?? node["window_properties"]["class"].string,
      let frame = Rectangle(["x", "y", "width", "height"].map { node["rect"][$0].double ?? 0 })
    else { return nil }
    return AppWindow(
      appID: name, process: Int32(clamping: node["pid"].integer ?? 0), title: node["name"].string ?? "", frame: frame,
      surface: frame, scale: 1, isX11: node["shell"].string == "xwayland")
  }

  private static func focusedNode(in node: JSONValue) -> JSONValue? {
    guard node["focused"].bool != true else { return node }
    return ((node["nodes"].array ?? []) + (node["floating_nodes"].array ?? [])).lazy.compactMap(focusedNode).first
  }

  private static func ask(_ question: Question, at path: String, within task: BackgroundTask) -> JSONValue? {
    guard let socket = try? FileDescriptor.connect(to: path) else { return nil }
    let request = magic + [0, question.rawValue].withUnsafeBytes(Array.init)
    guard request.withUnsafeBytes(socket.send) == .bytes(headerSize) else { return nil }
    let header = socket.read(headerSize, within: task)
    guard header.count == headerSize, header.starts(with: magic) else { return nil }
    let size = Int(header.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: magic.count, as: UInt32.self) })
    return size <= largestAnswer ? try? JSONValue(parsing: socket.read(size, within: task)) : nil
  }
}
