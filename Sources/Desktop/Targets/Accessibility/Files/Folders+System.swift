import CGIO
import Glibc
import PeekPopGLib
import PeekPopModel
import PeekPopSystem

extension Folders {
  /// Looks at the disk in a lane for that folder, so that one on a dead server holds up no other.
  static func search(in folder: String, for task: BackgroundTask, _ find: @escaping @Sendable (Folders) -> String?)
    throws(Miss) -> String
  {
    // Shorter than the task's, so that this cause is the one that is told.
    let timeout = max(task.millisecondsLeft - 100, 0)
    guard let answer = BackgroundTask.wait(in: "folder " + folder, timeoutMilliseconds: timeout, { find(Folders()) })
    else {
      throw Miss("the folder's disk or server does not answer")
    }
    guard let path = answer else { throw Miss("no single local file fits what the file manager shows") }
    return path
  }

  static func inodesWatched(by process: Int32) -> Set<UInt64> {
    let folder = "/proc/\(process)/fdinfo/"
    let texts = ((try? Files.names(in: folder)) ?? []).compactMap { try? Files.read(folder + $0, limit: 1 << 20) }
    let fields = texts.flatMap { String(decoding: $0, as: UTF8.self).split(separator: " ") }
    return Set(fields.compactMap { $0.hasPrefix("ino:") ? UInt64($0.dropFirst(4), radix: 16) : nil })
  }

  static func isRoot(_ path: String) -> Bool {
    var own = stat()
    var above = stat()
    return path == "/" || path == String(cString: g_get_home_dir())
      || stat(path, &own) == 0 && stat(path + "/..", &above) == 0 && own.st_dev != above.st_dev
  }

  static func entries(of folder: String) -> [(name: String, inode: UInt64, isFolder: Bool)] {
    guard let stream = opendir(folder) else { return [] }
    defer { closedir(stream) }
    return sequence(state: ()) { _ in readdir(stream) }.map { entry in
      let name = UnsafeRawPointer(entry) + (MemoryLayout<dirent>.offset(of: \.d_name) ?? 0)
      return (
        String(cString: name.assumingMemoryBound(to: CChar.self)), UInt64(entry.pointee.d_ino),
        entry.pointee.d_type == DT_DIR
      )
    }
  }

  static func mounts() -> [(path: String, isLocal: Bool)] { Mount.all.map { ($0.path, $0.isLocal) } }

  static func recentFiles() -> [String] {
    let list = g_bookmark_file_new()
    defer { g_bookmark_file_free(list) }
    guard g_bookmark_file_load_from_file(list, String(cString: g_get_user_data_dir()) + "/recently-used.xbel", nil) != 0
    else { return [] }
    let addresses = g_bookmark_file_get_uris(list, nil)
    defer { g_strfreev(addresses) }
    return strings(at: addresses).compactMap(path(of:))
  }
}
