import CSystemd
import Glibc
import PeekPopSystem

struct SocketError: Error, CustomStringConvertible {
  let description: String
}

/// The daemon's socket: the one that systemd passes, or else its own.
struct ListeningSocket {
  let descriptor: FileDescriptor
  /// Nil if the socket is systemd's.
  private let own: (path: String, inode: ino_t?)?

  init(path: String) throws {
    let passed = sd_listen_fds(1)
    guard passed > 0 else {
      descriptor = try Self.bind(path)
      own = (path, Self.status(of: path)?.st_ino)
      return
    }
    guard passed == 1, sd_is_socket_unix(SD_LISTEN_FDS_START, Int32(SOCK_STREAM.rawValue), 1, nil, 0) > 0 else {
      throw SocketError(description: "systemd must pass exactly one listening Unix stream socket")
    }
    descriptor = FileDescriptor(owning: SD_LISTEN_FDS_START)
    own = nil
    descriptor.setNonBlocking()
  }

  var name: String { own?.path ?? "the socket from systemd" }

  /// Removes the socket's file if it is still ours. The folder stays, since sandboxes have it mounted.
  func remove() {
    if let own, Self.status(of: own.path)?.st_ino == own.inode { unlink(own.path) }
  }

  private static func bind(_ path: String) throws -> FileDescriptor {
    try Files.makeFolder(Files.folder(of: path))
    // Two daemons that start at once must not both take a file for stale. Anyone can hold this lock, so it is not
    // waited for long.
    let folder = try? FileDescriptor(path: Files.folder(of: path), flags: O_RDONLY | O_DIRECTORY)
    defer { folder?.close() }
    for _ in 0..<100 where folder.map({ flock($0.raw, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK }) == true {
      usleep(10_000)
    }
    try removeIfStale(path)
    // Anyone may connect: access is decided for each event.
    let mask = umask(0o111)
    defer { umask(mask) }
    return try .listen(on: path)
  }

  private static func removeIfStale(_ path: String) throws {
    guard let status = status(of: path) else { return }
    guard status.st_mode & S_IFMT == S_IFSOCK else {
      throw SocketError(description: "\(path) exists and is not a socket; it was left alone")
    }
    do { _ = try FileDescriptor.connect(to: path) } catch {
      if error.code == ECONNREFUSED {
        try systemCall("remove the stale socket \(path)") { unlink(path) }
        return
      }
      if error.code != EAGAIN { throw error }
    }
    throw SocketError(description: "another daemon is already listening on \(path)")
  }

  private static func status(of path: String) -> stat? {
    var status = stat()
    return lstat(path, &status) == 0 ? status : nil
  }
}
