import Glibc
import PeekPopSystem

/// Zip files, through libarchive. It is loaded only to index one.
enum ZipArchive {
  private typealias Handle = OpaquePointer?

  private static let library = SharedLibrary(["libarchive.so.13"])
  private static let mostBytes = 4 << 30

  /// Hands over each wanted file by its name, without its folder. Nothing is written anywhere.
  static func read(_ path: String, wanted: (String) -> Bool, each take: (String, [UInt8]) throws -> Void) throws {
    guard let library else { throw Damage("it needs the library libarchive") }
    let file = try RandomAccessFile(path: path)
    lseek(file.descriptor.raw, 0, SEEK_SET)
    let archive = (library.function("archive_read_new") as @convention(c) () -> Handle)()
    defer {
      withExtendedLifetime(file) {
        _ = (library.function("archive_read_free") as @convention(c) (Handle) -> Int32)(archive)
      }
    }
    let next: @convention(c) (Handle, UnsafeMutablePointer<Handle>) -> Int32 = library.function(
      "archive_read_next_header")
    let pathOf: @convention(c) (Handle) -> UnsafePointer<CChar>? = library.function("archive_entry_pathname")
    let read: @convention(c) (Handle, UnsafeMutableRawPointer, Int) -> Int = library.function("archive_read_data")
    let open: @convention(c) (Handle, Int32, Int) -> Int32 = library.function("archive_read_open_fd")
    let damage = Damage("it cannot be unpacked as a zip file")
    let (end, warning): (Int32, Int32) = (1, -20)

    _ = (library.function("archive_read_support_format_zip") as @convention(c) (Handle) -> Int32)(archive)
    guard open(archive, file.descriptor.raw, 1 << 16) == 0 else { throw damage }
    var (member, total) = (Handle.none, 0)
    var chunk = [UInt8](repeating: 0, count: 1 << 16)
    while case let status = next(archive, &member), status != end {
      guard status == 0 || status == warning else { throw damage }
      let name = String((pathOf(member).map { String(cString: $0) } ?? "").split(separator: "/").last ?? "")
      guard wanted(name) else { continue }
      var bytes: [UInt8] = []
      while case let count = read(archive, &chunk, chunk.count), count != 0 {
        guard count > 0 else { throw damage }
        total += count
        guard bytes.count < Limit.partBytes else { throw Damage.oversized }
        guard total < mostBytes else { throw Damage("it unpacks to over the limit of \(mostBytes >> 30) GiB") }
        bytes += chunk[..<count]
      }
      try take(name, bytes)
    }
  }
}
