import CGIO
import PeekPopGLib
import PeekPopSystem
import Synchronization

/// Reads the entries itself: once `GDesktopAppInfo` has been used, GIO looks for missing folders every four seconds.
enum DesktopEntries {
  private static let known = Mutex<[String: String]>([:])

  private static var standardFolders: [String] {
    let shared = sequence(first: g_get_system_data_dirs()!) { $0 + 1 }.prefix { $0.pointee != nil }.compactMap(
      \.pointee)
    return ([g_get_user_data_dir()] + shared).map { String(cString: $0) + "/applications" }
  }

  /// The name of the desktop entry for a window's application id or class; without an entry, that id or class.
  static func appID(forWindowNamed name: String) -> String {
    if let id = known.withLock({ $0[name] }) { return id }
    let id = entry(forWindowNamed: name, in: standardFolders) ?? name
    known.withLock {
      if $0.count >= 256 { $0 = [:] }
      $0[name] = id
    }
    return id
  }

  static func entry(forWindowNamed name: String, in folders: [String]) -> String? {
    let entries = folders.flatMap { folder in
      ((try? Files.names(in: folder)) ?? []).filter { $0.hasSuffix(".desktop") }.map {
        (id: String($0.dropLast(".desktop".count)), path: folder + "/" + $0)
      }
    }
    let wanted = name.lowercased()
    let entry =
      entries.first { $0.id.lowercased() == wanted }
      ?? entries.first { windowClass(in: $0.path)?.lowercased() == wanted }
    return entry?.id
  }

  private static func windowClass(in path: String) -> String? {
    let file = g_key_file_new()
    defer { g_key_file_unref(file) }
    guard g_key_file_load_from_file(file, path, .init(rawValue: 0), nil) != 0 else { return nil }
    return String(taking: g_key_file_get_string(file, "Desktop Entry", "StartupWMClass", nil))
  }
}
