import CLinux
import Glibc

/// Who is at the other end of a socket, as the kernel saw them when they connected.
package struct Peer: Equatable, Sendable {
  package var user: uid_t
  package var groups: [gid_t]

  package init(user: uid_t, groups: [gid_t]) {
    self.user = user
    self.groups = groups
  }
}

/// Unix stream sockets. None of them blocks.
extension FileDescriptor {
  /// Fails with `EAGAIN` while the listener's queue is full.
  package static func connect(to path: String) throws(SystemError) -> FileDescriptor {
    try unixSocket(at: path, action: "connect to \(path)") { Glibc.connect($0, $1, $2) }
  }

  package static func listen(on path: String) throws(SystemError) -> FileDescriptor {
    try unixSocket(at: path, action: "listen on \(path)") { bind($0, $1, $2) == 0 ? Glibc.listen($0, SOMAXCONN) : -1 }
  }

  /// The next waiting connection, or nil if there is none.
  package func accept() throws(SystemError) -> FileDescriptor? {
    do {
      return FileDescriptor(owning: try systemCall("accept a connection") { peekpop_accept(raw) })
    } catch {
      if error.code == EAGAIN || error.code == ECONNABORTED { return nil }
      throw error
    }
  }

  /// Sends what fits now. A closed peer is a failure, never a SIGPIPE.
  package func send(_ bytes: UnsafeRawBufferPointer) -> Transfer {
    Transfer { Glibc.send(raw, bytes.baseAddress, bytes.count, Int32(MSG_DONTWAIT | MSG_NOSIGNAL)) }
  }

  package func peer() throws(SystemError) -> Peer {
    var user = uid_t.max
    var group = gid_t.max
    try systemCall("identify a client") { peekpop_peer_credentials(raw, &user, &group) }
    // The first call only learns how many groups there are.
    var count = 0
    _ = peekpop_peer_groups(raw, nil, &count)
    var groups = [gid_t](repeating: .max, count: count)
    if peekpop_peer_groups(raw, &groups, &count) != 0 { groups = [] }
    return Peer(user: user, groups: [group] + groups)
  }

  private static func unixSocket(
    at path: String, action: String, _ attach: (Int32, UnsafePointer<sockaddr>, socklen_t) -> Int32
  ) throws(SystemError) -> FileDescriptor {
    var address = sockaddr_un()
    address.sun_family = sa_family_t(AF_UNIX)
    guard !path.isEmpty else { throw SystemError(action, code: ENOENT) }
    guard path.utf8.count < MemoryLayout.size(ofValue: address.sun_path) else {
      throw SystemError(action, code: ENAMETOOLONG)
    }
    withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.utf8) }
    let type = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue)
    let result = FileDescriptor(owning: try systemCall(action) { socket(AF_UNIX, type, 0) })
    try systemCall(action) {
      withUnsafePointer(to: address) { pointer in
        pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
          attach(result.raw, $0, socklen_t(MemoryLayout<sockaddr_un>.size))
        }
      }
    }
    return result
  }
}
