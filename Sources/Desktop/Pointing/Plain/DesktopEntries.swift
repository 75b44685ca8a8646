import CGIO
import Synchronization

enum DesktopEntries {
  private static let known = Mutex<[String: String]>([:])

  /// The name of the desktop entry for a window's application id or class; without an entry, that id or class.
  static func appID(forWindowNamed name: String) -> String {
    if let id = known.withLock({ $0[name] }) { return id }
    let id = [name, name.lowercased()].first(where: exists) ?? entry(withClass: name) ?? name
    known.withLock {
      if $0.count >= 256 { $0 = [:] }
      $0[name] = id
    }
    return id
  }

  private static func exists(_ id: String) -> Bool {
    guard let entry = g_desktop_app_info_new(id + ".desktop") else { return false }
    g_object_unref(UnsafeMutableRawPointer(entry))
    return true
  }

  private static func entry(withClass name: String) -> String? {
    guard let entries = g_app_info_get_all() else { return nil }
    defer { g_list_free_full(entries, g_object_unref) }
    for link in sequence(first: entries, next: { $0.pointee.next }) {
      let entry = OpaquePointer(link.pointee.data)
      guard let windowClass = g_desktop_app_info_get_startup_wm_class(entry), let id = g_app_info_get_id(entry) else {
        continue
      }
      if String(cString: windowClass).lowercased() == name.lowercased() {
        return String(String(cString: id).dropLast(".desktop".count))
      }
    }
    return nil
  }
}
