import Glibc
import PeekPopBindings
import PeekPopProtocol
import PeekPopSystem

/// sway tells neither the pointer nor the modifiers. It tells the window with the focus, which a click gives to the
/// window under it.
enum Sway {
  private static let magic = Array("i3-ipc".utf8)
  private static let getTree: UInt32 = 4
  private static let headerSize = 14
  private static let largestTree = 4 << 20

  static func spot(socket path: String, for errand: Errand) -> Spot? {
    guard let socket = try? FileDescriptor.connect(to: path) else { return nil }
    let request = magic + [0, getTree].withUnsafeBytes(Array.init)
    guard request.withUnsafeBytes(socket.send) == .bytes(headerSize),
      let header = read(headerSize, from: socket, for: errand), header.starts(with: magic)
    else { return nil }
    let size = Int(header.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: magic.count, as: UInt32.self) })
    guard size <= largestTree, let body = read(size, from: socket, for: errand),
      let tree = try? JSONValue(parsing: body)
    else { return nil }
    return Spot(pointer: nil, window: focusedWindow(in: tree))
  }

  static func focusedWindow(in node: JSONValue) -> Spot.Window? {
    guard node["focused"].bool == true else {
      let children = (node["nodes"].array ?? []) + (node["floating_nodes"].array ?? [])
      return children.lazy.compactMap(focusedWindow).first
    }
    guard let name = node["app_id"].string ?? node["window_properties"]["class"].string else { return nil }
    let place = node["rect"]
    let frame = Spot.Rectangle(
      x: place["x"].double ?? 0, y: place["y"].double ?? 0, width: place["width"].double ?? 0,
      height: place["height"].double ?? 0)
    return Spot.Window(
      appID: name, process: Int32(clamping: node["pid"].integer ?? 0), title: node["name"].string ?? "", frame: frame,
      surface: frame, scale: 1, isX11: node["shell"].string == "xwayland")
  }

  private static func read(_ count: Int, from socket: FileDescriptor, for errand: Errand) -> [UInt8]? {
    var bytes = [UInt8](repeating: 0, count: count)
    var filled = 0
    while filled < count {
      guard socket.wait(for: POLLIN, timeoutMilliseconds: errand.millisecondsLeft),
        case .bytes(let more) = bytes[filled...].withUnsafeMutableBytes(socket.read(into:)), more > 0
      else { return nil }
      filled += more
    }
    return bytes
  }
}
