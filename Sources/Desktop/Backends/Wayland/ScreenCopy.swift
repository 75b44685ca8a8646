import CWayland
import Glibc
import PeekPopGLib
import PeekPopModel
import PeekPopSystem

/// Pictures through wlr-screencopy, which sway and its like have.
final class ScreenCopy: SystemBackend, ScreenCapture {
  static func suits(_ login: Login) -> Bool { login.displayServer == .wayland }

  init(on bus: MessageBus?) {}

  func capture(_ area: Rectangle, reply: @escaping (Result<Picture, Miss>) -> Void) {
    WaylandConnection.takePicture(reply: reply) { connection, finish in
      connection.findOutputs { outputs in
        guard let output = outputs.first(where: { $0.screen.area.contains(area.middle) }) else { return finish(nil) }
        let copy = { connection.copy(area.clipped(to: output.screen.area), of: output, reply: finish) }
        // A cursor that software draws would cover the word.
        guard let seat = connection.bind(peekpop_seat, version: 1),
          let veil = WaylandVeil(over: [output], within: area, on: connection)
        else { return copy() }
        veil.hideCursor(of: seat)
        veil.raise(copy)
      }
    }
  }
}

extension WaylandConnection {
  /// A window that fills an 8K screen.
  private static let largestBuffer = 128 << 20

  static func takePicture(
    reply: @escaping (Result<Picture, Miss>) -> Void,
    _ talk: @escaping (WaylandConnection, _ finish: @escaping (Picture?) -> Void) -> Void
  ) {
    converse(reply: { reply($0.map(Result.success) ?? .failure(Miss("the compositor gave no picture"))) }, talk)
  }

  /// The memory is clear.
  func buffer(width: Int32, height: Int32, stride: Int32, format: UInt32) -> (
    object: OpaquePointer, file: FileDescriptor
  )? {
    let size = Int(stride) * Int(height)
    guard (1...Self.largestBuffer).contains(size), let memory = bind(peekpop_shm, version: 1),
      let file = try? FileDescriptor.inMemory(), ftruncate(file.raw, size) == 0
    else { return nil }
    let pool = adopt(wl_shm_create_pool(memory, file.raw, Int32(size)))
    return adopt(wl_shm_pool_create_buffer(pool, 0, width, height, stride, format)).map { ($0, file) }
  }

  func copy(_ area: Rectangle, of output: WaylandOutput, reply: @escaping (Picture?) -> Void) {
    guard let copier = bind(peekpop_screencopy, version: 1) else { return reply(nil) }
    let (offer, flags, ready): (UInt32, UInt32, UInt32) = (0, 1, 2)
    let frame = zwlr_screencopy_manager_v1_capture_output_region(
      copier, 0, output.object, Int32(area.x - output.screen.area.x), Int32(area.y - output.screen.area.y),
      Int32(area.width), Int32(area.height))
    var layout = PixelLayout(quarterTurns: output.screen.quarterTurns)
    var file: FileDescriptor?
    adopt(frame) { [unowned self] opcode, values in
      switch opcode {
      case offer:
        guard let buffer = buffer(width: values[1].i, height: values[2].i, stride: values[3].i, format: values[0].u)
        else { return reply(nil) }
        (layout.format, layout.width, layout.stride, file) = (
          values[0].u, Int(values[1].i), Int(values[3].i), buffer.file
        )
        zwlr_screencopy_frame_v1_copy(frame, buffer.object)
      case flags: layout.isUpsideDown = values[0].u & 1 != 0
      case ready:
        let bytes = try? file?.readAll(limit: Self.largestBuffer, name: "the picture")
        reply(bytes.flatMap { layout.picture(of: area, from: $0) })
      default: reply(nil)
      }
    }
  }
}

extension Rectangle {
  func clipped(to other: Rectangle) -> Rectangle {
    let (left, top) = (max(x, other.x), max(y, other.y))
    return Rectangle(
      x: left, y: top, width: min(x + width, other.x + other.width) - left,
      height: min(y + height, other.y + other.height) - top)
  }
}
