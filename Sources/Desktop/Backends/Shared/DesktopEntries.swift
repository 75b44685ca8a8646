import CGIO
import PeekPopGLib
import PeekPopModel
import PeekPopSystem
import Synchronization

/// Reads the entries itself: once `GDesktopAppInfo` has been used, GIO looks for missing folders every four seconds.
package enum DesktopEntries {
  private static let group = "Desktop Entry"
  private static let known = Mutex<[String: String]>([:])

  private static var standardFolders: [String] { BaseFolder.data.searchPaths(for: "applications") }

  /// The window with the name of its desktop entry as its app's id.
  static func identifying(_ window: AppWindow) -> AppWindow {
    var window = window
    window.appID = appID(forWindowNamed: window.appID)
    return window
  }

  /// The name of the desktop entry for a window's application id or class; without an entry, that id or class.
  private static func appID(forWindowNamed name: String) -> String {
    if let id = known.withLock({ $0[name] }) { return id }
    let id = entry(forWindowNamed: name, in: standardFolders) ?? name
    known.withLock {
      if $0.count >= 256 { $0 = [:] }
      $0[name] = id
    }
    return id
  }

  /// Those that the desktop lists, by name.
  package static func apps() -> [(id: String, name: String)] {
    var seen: Set<String> = []
    let named = entries(in: standardFolders).filter { seen.insert($0.id).inserted }.compactMap { entry in
      read(entry.path) { file -> (id: String, name: String)? in
        let isHidden = ["NoDisplay", "Hidden"].contains { (key: String) in
          g_key_file_get_boolean(file, group, key, nil) != 0
        }
        let name = String(taking: g_key_file_get_locale_string(file, group, "Name", nil, nil))
        return isHidden ? nil : name.map { (entry.id, $0) }
      }
    }
    return named.sorted { g_utf8_collate($0.name.lowercased(), $1.name.lowercased()) < 0 }
  }

  static func entry(forWindowNamed name: String, in folders: [String]) -> String? {
    let entries = entries(in: folders)
    let wanted = name.lowercased()
    let entry =
      entries.first { $0.id.lowercased() == wanted }
      ?? entries.first { windowClass(in: $0.path)?.lowercased() == wanted }
    return entry?.id
  }

  private static func entries(in folders: [String]) -> [(id: String, path: String)] {
    folders.flatMap { folder in
      ((try? Files.names(in: folder)) ?? []).filter { $0.hasSuffix(".desktop") }.map {
        (id: String($0.dropLast(".desktop".count)), path: folder + "/" + $0)
      }
    }
  }

  private static func windowClass(in path: String) -> String? {
    read(path) { String(taking: g_key_file_get_string($0, group, "StartupWMClass", nil)) }
  }

  private static func read<Value>(_ path: String, _ take: (OpaquePointer?) -> Value?) -> Value? {
    let file = g_key_file_new()
    defer { g_key_file_unref(file) }
    return g_key_file_load_from_file(file, path, .init(rawValue: 0), nil) != 0 ? take(file) : nil
  }
}
