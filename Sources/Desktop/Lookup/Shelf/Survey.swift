import Glibc

/// The files and folders that were looked at, to tell cheaply whether any has changed since.
struct Survey {
  private struct Stamp: Equatable {
    let inode: UInt
    let seconds: Int
    let nanoseconds: Int
  }

  private let start = time(nil)
  private var stamps: [(path: String, stamp: Stamp?)] = []

  /// A file's time moves in steps, so one that had just changed may have done so again.
  var isCurrent: Bool {
    !stamps.isEmpty && stamps.allSatisfy { $1 == Self.stamp(of: $0) && abs(($1?.seconds ?? 0) - start) > 2 }
  }

  /// Call it before reading. The path need not exist.
  mutating func note(_ path: String) { stamps.append((path, Self.stamp(of: path))) }

  private static func stamp(of path: String) -> Stamp? {
    var status = stat()
    guard stat(path, &status) == 0 else { return nil }
    return Stamp(inode: UInt(status.st_ino), seconds: status.st_ctim.tv_sec, nanoseconds: status.st_ctim.tv_nsec)
  }
}
