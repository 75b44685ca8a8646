import Glibc
import PeekPopSystem
import PeekPopText

/// The one agent that a user may have for a daemon: its lock, and the mark that pauses it.
///
/// Both are files in a folder that only the user can write to, so nobody else can block or pause the agent.
package struct AgentInstance {
  private let folder: String
  private let stem: String

  package init(socketPath: String) throws(SystemError) {
    let runtime = [environment("XDG_RUNTIME_DIR"), "/run/user/\(geteuid())"].compactMap { $0 }.first(where: Self.isOurs)
    folder = runtime.map { $0 + "/peekpop" } ?? "/tmp/peekpop-\(geteuid())"
    try Files.makeFolder(folder, mode: 0o700)
    guard Self.isOurs(folder) else { throw SystemError("use \(folder), which others can write to", code: EPERM) }
    // FNV-1a, since a path can be too long for a file's name and Swift's own hashes differ between processes.
    let hash = Self.canonical(socketPath).utf8.reduce(0xcbf2_9ce4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01b3 }
    stem = "\(folder)/agent-\(hash.zeroPadded(to: 16, radix: 16))"
  }

  /// Nil if another agent has the lock. It ends with the descriptor or the process, and no child inherits it.
  package func lock() throws(SystemError) -> FileDescriptor? {
    let file = try FileDescriptor(path: stem + ".lock", flags: O_RDWR | O_CREAT, mode: 0o600)
    var request = Self.wholeFile
    if fcntl(file.raw, F_SETLK, &request) == 0 { return file }
    guard errno == EAGAIN || errno == EACCES else { throw SystemError("lock \(stem).lock") }
    return nil
  }

  /// The process id of the agent that runs. Not for that agent itself: closing the file would end its lock.
  package var process: pid_t? {
    guard let file = try? FileDescriptor(path: stem + ".lock") else { return nil }
    defer { file.close() }
    var request = Self.wholeFile
    return fcntl(file.raw, F_GETLK, &request) == 0 && request.l_type != F_UNLCK ? request.l_pid : nil
  }

  package var isPaused: Bool { Files.exists(stem + ".paused") }

  package func pause() throws(SystemError) {
    _ = try FileDescriptor(path: stem + ".paused", flags: O_WRONLY | O_CREAT, mode: 0o600)
  }

  package func resume() throws(SystemError) {
    if unlink(stem + ".paused") != 0 && errno != ENOENT { throw SystemError("remove \(stem).paused") }
  }

  private static var wholeFile: flock {
    var request = flock()
    request.l_type = Int16(F_WRLCK)
    return request
  }

  private static func isOurs(_ folder: String) -> Bool {
    var status = stat()
    return folder.hasPrefix("/") && lstat(folder, &status) == 0 && status.st_mode & S_IFMT == S_IFDIR
      && status.st_uid == geteuid() && status.st_mode & S_IWOTH == 0
  }

  /// One spelling for a socket, such as /var/run/… and /run/…, also before the daemon has made it.
  private static func canonical(_ path: String) -> String {
    let folder = Files.folder(of: path)
    if let resolved = Files.resolved(path) { return resolved }
    guard folder != path, let name = path.split(separator: "/").last else { return path }
    let parent = canonical(folder)
    return (parent == "/" ? "" : parent) + "/" + name
  }
}
