import CGIO

/// A line of the kernel's table of mounts. Reading that asks no disk or server.
package struct Mount {
  private static let servers = ["nfs", "cifs", "smb", "ceph", "afs", "coda", "lustre", "ncpfs", "fuse"]
  private static let localFUSE = [
    "fuseblk", "fuse.portal", "fuse.gocryptfs", "fuse.encfs", "fuse.cryfs", "fuse.mergerfs", "fuse.bindfs",
    "fuse.fuse-overlayfs", "fuse.squashfuse",
  ]

  package let path: String
  private let source: Substring
  private let type: Substring

  package static var all: [Mount] {
    var table: UnsafeMutablePointer<CChar>?
    g_file_get_contents("/proc/self/mounts", &table, nil, nil)
    return (String(taking: table) ?? "").split(separator: "\n").map { $0.split(separator: " ") }.filter { $0.count > 2 }
      .map { Mount(path: String(taking: g_strcompress(String($0[1]))) ?? "", source: $0[0], type: $0[2]) }
  }

  /// - Parameter path: Absolute, and without symlinks.
  package static func holding(_ path: String) -> Mount? {
    all.last { $0.path == "/" || (path + "/").utf8.starts(with: ($0.path + "/").utf8) }
  }

  /// Whether it surely answers at once.
  package var isLocal: Bool { source.hasPrefix("/dev/") || ["tmpfs", "overlay", "zfs", "ecryptfs"].contains(type) }

  /// Whether reading a file there may download it.
  package var isRemote: Bool { Self.servers.contains(where: type.hasPrefix) && !Self.localFUSE.contains(String(type)) }
}
