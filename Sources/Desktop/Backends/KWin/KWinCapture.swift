import Glibc
import PeekPopGLib
import PeekPopModel
import PeekPopSystem

/// KWin's screenshots, which the agent's desktop entry is granted. KWin has them only while it draws with OpenGL.
final class KWinCapture: SystemBackend, ScreenCapture, @unchecked Sendable {
  private static let interface = "org.kde.KWin.ScreenShot2"
  private static let object = MessageBus.Object(owner: interface, path: "/org/kde/KWin/ScreenShot2")
  /// Qt's numbers for the formats that have four bytes a pixel, with the colours first.
  private static let formats: Set<UInt32> = [4, 5, 6, 16, 17, 18]
  private static let timeoutMilliseconds: Int32 = 1000

  private(set) var isAvailable = false

  private let bus: MessageBus
  private var watch: Registration?
  private var work: Registration?

  static func suits(_ login: Login) -> Bool { login.hasPlugin }

  init?(on bus: MessageBus?) {
    guard let bus else { return nil }
    self.bus = bus
    watch = bus.watch(Self.interface) { [weak self] owner in self?.isAvailable = owner != nil }
  }

  func capture(_ area: Rectangle, reply: @escaping (Result<Picture, Miss>) -> Void) {
    work = BackgroundTask.run(in: "capture", timeoutMilliseconds: Self.timeoutMilliseconds) { [self] task in
      Result { try picture(of: area, within: task) }.mapError { Miss("KWin gave no picture: \($0)") }
    } reply: {
      reply($0 ?? .failure(Miss("KWin gave no picture in time")))
    }
  }

  private func picture(of area: Rectangle, within task: BackgroundTask) throws -> Picture {
    let pipe = try FileDescriptor.pipe()
    let arguments: [Variant] = [
      .int32(Int32(area.x)), .int32(Int32(area.y)), .uint32(UInt32(area.width)), .uint32(UInt32(area.height)),
      .dictionary(["native-resolution": .bool(true)]),
    ]
    let facts = try bus.call(
      Self.object, Self.interface, "CaptureArea", arguments, followedBy: pipe.writing.raw,
      timeoutMilliseconds: max(task.millisecondsLeft, 1))[0]
    pipe.writing.close()
    let sizes = ["width", "height", "stride"].compactMap { facts?[$0]?.uint32.flatMap(UInt16.init(exactly:)) }.map(
      Int.init)
    guard sizes.count == 3, sizes[0] * 4 <= sizes[2], sizes[1] * sizes[2] <= 1 << 24,
      Self.formats.contains(facts?["format"]?.uint32 ?? 0)
    else { throw PlasmaError("its format is not known") }
    var bytes = [UInt8](repeating: 0, count: sizes[1] * sizes[2])
    var filled = 0
    while filled < bytes.count {
      guard pipe.reading.wait(for: POLLIN, timeoutMilliseconds: task.millisecondsLeft),
        case .bytes(let count) = bytes[filled...].withUnsafeMutableBytes(pipe.reading.read(into:)), count > 0
      else { throw PlasmaError("it was cut short") }
      filled += count
    }
    return Picture(area: area, width: sizes[0], stride: sizes[2], colours: bytes)
  }
}
