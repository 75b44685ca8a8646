import Glibc
import PeekPopText

/// Reads configuration files for the daemon, the agent and the tools.
package enum ConfigurationFile {
  /// How long a named FIFO's writer may take.
  private static let timeout: Int64 = 1_000_000

  /// Reads a file, or standard input for `-`. It waits without limit only for a pipe that the program was started with.
  package static func bytes(of path: String) throws(Faults) -> [UInt8] {
    do { return try read(path) } catch {
      let cause =
        switch error.code {
        case EFBIG: "the file is larger than the limit of \(INIFile.maximumBytes >> 20) MiB"
        case ETIMEDOUT: "this is a FIFO, not a file, and nothing has finished writing to it"
        case ENODEV, ENXIO: "this is a device or a socket, not a file"
        default: "cannot read the file: \(error.reason)"
        }
      throw Faults([Fault(cause, at: Place(file: path, line: error.code == EFBIG ? 1 : nil))])
    }
  }

  private static func read(_ path: String) throws(SystemError) -> [UInt8] {
    // Without O_NONBLOCK, opening a FIFO waits for a writer.
    let file = path == "-" ? .standardInput : try FileDescriptor(path: path, flags: O_RDONLY | O_NONBLOCK)
    var status = stat()
    try systemCall("read \(path)") { fstat(file.raw, &status) }
    // The shell's <(...) has such a name.
    let isInherited = path == "-" || ["/dev/stdin", "/dev/fd/", "/proc/self/fd/"].contains(where: path.hasPrefix)
    switch status.st_mode & S_IFMT {
    case S_IFIFO where !isInherited:
      return try read(fifo: file)
    // A link to /dev/null is the usual way to switch a file off.
    case S_IFBLK,
      S_IFCHR where !isInherited && Files.resolved(path) != "/dev/null":
      throw SystemError("read \(path)", code: ENODEV)
    default:
      return try file.readAll(limit: INIFile.maximumBytes, name: path)
    }
  }

  private static func read(fifo: FileDescriptor) throws(SystemError) -> [UInt8] {
    let deadline = monotonicTime() + timeout
    var bytes: [UInt8] = []
    var chunk = [UInt8](repeating: 0, count: 16384)
    while bytes.count <= INIFile.maximumBytes {
      switch chunk.withUnsafeMutableBytes(fifo.read(into:)) {
      case .bytes(0) where !bytes.isEmpty: return bytes
      case .bytes(let count) where count > 0: bytes += chunk[..<count]
      case .wouldBlock where monotonicTime() < deadline: fifo.wait(for: POLLIN, timeoutMilliseconds: 50)
      case .bytes, .wouldBlock: throw SystemError("read a FIFO", code: ETIMEDOUT)
      case .failed(let code): throw SystemError("read a FIFO", code: code)
      }
    }
    throw SystemError("read a FIFO", code: EFBIG)
  }
}

extension INIFile {
  package init(path: String) throws(Faults) { self.init(try ConfigurationFile.bytes(of: path), file: path) }
}
