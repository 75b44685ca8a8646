import Glibc
import PeekPopSystem
import PeekPopText

/// The one agent that a user may have for a daemon: its lock, and the mark that pauses it.
///
/// Both are files in a folder that only the user can write to, so nobody else can block or pause the agent. A file can
/// be deleted, so the agent also holds an abstract socket. Anyone can take such a name, so it counts only if its owner
/// is the same user.
package struct AgentInstance {
  /// It lasts as long as the descriptors, and no child inherits it.
  package struct Lock {
    fileprivate let file: FileDescriptor
    /// Accept and drop its connections, or its queue fills.
    package let socket: FileDescriptor?
  }

  private let name: String

  package init(socketPath: String) {
    // FNV-1a, since a path can be too long for a file's name and Swift's own hashes differ between processes.
    let hash = Self.canonical(socketPath).utf8.reduce(0xcbf2_9ce4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01b3 }
    name = "agent-\(hash.zeroPadded(to: 16, radix: 16))"
  }

  /// Nil if another agent runs.
  package func lock() throws(SystemError) -> Lock? {
    try makeFolder()
    let file = try FileDescriptor(path: path("lock"), flags: O_RDWR | O_CREAT, mode: 0o600)
    var request = Self.wholeFile
    if fcntl(file.raw, F_SETLK, &request) != 0 {
      guard errno == EAGAIN || errno == EACCES else { throw SystemError("lock \(path("lock"))") }
      return nil
    }
    let socket = try? FileDescriptor.listen(on: socketName)
    return socket == nil && socketOwner != nil ? nil : Lock(file: file, socket: socket)
  }

  /// The process id of the agent that runs. Not for that agent itself: closing the file would end its lock.
  package var process: pid_t? { lockOwner ?? socketOwner }

  package var isPaused: Bool { Files.exists(path("paused")) && Self.isOurs(folder) }

  package func pause() throws(SystemError) {
    try makeFolder()
    _ = try FileDescriptor(path: path("paused"), flags: O_WRONLY | O_CREAT, mode: 0o600)
  }

  package func resume() throws(SystemError) {
    if unlink(path("paused")) != 0 && errno != ENOENT { throw SystemError("remove \(path("paused"))") }
  }

  /// Looked for each time, since the runtime folder may go while the agent runs.
  private var folder: String {
    let runtime = [environment("XDG_RUNTIME_DIR"), "/run/user/\(geteuid())"].compactMap { $0 }.first(where: Self.isOurs)
    return runtime.map { $0 + "/peekpop" } ?? "/tmp/peekpop-\(geteuid())"
  }

  private func makeFolder() throws(SystemError) {
    try Files.makeFolder(folder, mode: 0o700)
    guard Self.isOurs(folder) else { throw SystemError("use \(folder), which others can write to", code: EPERM) }
  }

  private func path(_ suffix: String) -> String { "\(folder)/\(name).\(suffix)" }

  private var socketName: String { "\0peekpop/\(geteuid())/\(name)" }

  private var lockOwner: pid_t? {
    guard Self.isOurs(folder), let file = try? FileDescriptor(path: path("lock")) else { return nil }
    defer { file.close() }
    var request = Self.wholeFile
    return fcntl(file.raw, F_GETLK, &request) == 0 && request.l_type != F_UNLCK ? request.l_pid : nil
  }

  private var socketOwner: pid_t? {
    guard let socket = try? FileDescriptor.connect(to: socketName) else { return nil }
    defer { socket.close() }
    // `struct ucred`, which Glibc hides from Swift.
    var owner: (process: pid_t, user: uid_t, group: gid_t) = (0, .max, .max)
    var size = socklen_t(MemoryLayout.size(ofValue: owner))
    getsockopt(socket.raw, SOL_SOCKET, SO_PEERCRED, &owner, &size)
    return owner.user == geteuid() ? owner.process : nil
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
