import CWayland
import PeekPopModel
import PeekPopSystem

extension WaylandConnection {
  /// Hyprland draws the window by itself, so no cursor covers the word. Only the rows of `area` are read.
  func copy(_ area: Rectangle, ofWindow handle: UInt32, at place: Rectangle, reply: @escaping (Picture?) -> Void) {
    guard let exporter = bind(peekpop_window_export, version: 1) else { return reply(nil) }
    let (offer, ready, failed, offersDone): (UInt32, UInt32, UInt32, UInt32) = (0, 3, 4, 6)
    let frame = hyprland_toplevel_export_manager_v1_capture_toplevel(exporter, 0, handle)
    var layout = PixelLayout(quarterTurns: 0)
    var memory: (object: OpaquePointer, file: FileDescriptor)?
    var pixels = Rectangle(x: 0, y: 0, width: 0, height: 0)
    adopt(frame) { [unowned self] opcode, values in
      switch opcode {
      case offer:
        let whole = Rectangle(x: 0, y: 0, width: Double(values[1].i), height: Double(values[2].i))
        let part = Rectangle(x: area.x - place.x, y: area.y - place.y, width: area.width, height: area.height)
        let scale = whole.width / max(place.width, 1)
        // In a picture of another shape, as while the window is resized, another word would be at the pointer.
        guard abs(whole.height - place.height * scale) <= 4 * scale else { return reply(nil) }
        pixels = part.scaled(by: scale).clipped(to: whole)
        memory = buffer(width: values[1].i, height: values[2].i, stride: values[3].i, format: values[0].u)
        (layout.format, layout.stride) = (values[0].u, Int(values[3].i))
      case offersDone:
        guard let memory, pixels.width >= 1, pixels.height >= 1 else { return reply(nil) }
        hyprland_toplevel_export_frame_v1_copy(frame, memory.object, 1)
      case ready where memory != nil && pixels.width >= 1 && pixels.height >= 1:
        (layout.left, layout.width) = (Int(pixels.x), Int(pixels.width))
        var rows = [UInt8](repeating: 0, count: Int(pixels.height) * layout.stride)
        let result = rows.withUnsafeMutableBytes { memory?.file.read(into: $0, at: Int(pixels.y) * layout.stride) }
        reply(result == .bytes(rows.count) ? layout.picture(of: area, from: rows) : nil)
      case failed: reply(nil)
      default: break
      }
    }
  }
}
