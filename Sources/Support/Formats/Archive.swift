import Glibc
import PeekPopSystem

/// An archive that is read once, from its start, through libarchive. Nothing is written anywhere.
package final class Archive {
  package enum Fault: Error {
    case noLibrary, damaged
  }

  private typealias Handle = OpaquePointer?

  private static let library = SharedLibrary(["libarchive.so.13"])

  private let library: SharedLibrary
  private let file: FileDescriptor
  private let handle: Handle

  package init(_ file: FileDescriptor, onlyZip: Bool) throws(Fault) {
    guard let library = Self.library else { throw .noLibrary }
    (self.library, self.file) = (library, file)
    handle = (library.function("archive_read_new") as @convention(c) () -> Handle)()
    for kind in onlyZip ? ["format_zip"] : ["format_all", "filter_all"] {
      _ = (library.function("archive_read_support_" + kind) as @convention(c) (Handle) -> Int32)(handle)
    }
    let open: @convention(c) (Handle, Int32, Int) -> Int32 = library.function("archive_read_open_fd")
    lseek(file.raw, 0, SEEK_SET)
    guard open(handle, file.raw, 1 << 16) == 0 else { throw .damaged }
  }

  deinit { _ = (library.function("archive_read_free") as @convention(c) (Handle) -> Int32)(handle) }

  /// Goes to the next member. Nil at the end.
  package func next() throws(Fault) -> (path: String, isFolder: Bool)? {
    let (end, warning): (Int32, Int32) = (1, -20)
    var member = Handle.none
    let next: @convention(c) (Handle, UnsafeMutablePointer<Handle>) -> Int32 = library.function(
      "archive_read_next_header")
    let status = next(handle, &member)
    guard status != end else { return nil }
    guard status == 0 || status == warning else { throw .damaged }
    let path: @convention(c) (Handle) -> UnsafePointer<CChar>? = library.function("archive_entry_pathname")
    let type: @convention(c) (Handle) -> mode_t = library.function("archive_entry_filetype")
    return (path(member).map { String(cString: $0) } ?? "", type(member) == S_IFDIR)
  }

  /// The start of the present member.
  package func read(atMost limit: Int) throws(Fault) -> [UInt8] {
    let read: @convention(c) (Handle, UnsafeMutableRawPointer, Int) -> Int = library.function("archive_read_data")
    var (bytes, chunk) = ([UInt8](), [UInt8](repeating: 0, count: 1 << 16))
    while bytes.count < limit, case let count = read(handle, &chunk, min(chunk.count, limit - bytes.count)), count != 0
    {
      guard count > 0 else { throw .damaged }
      bytes += chunk[..<count]
    }
    return bytes
  }
}
