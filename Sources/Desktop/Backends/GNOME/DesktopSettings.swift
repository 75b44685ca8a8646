import CGIO
import PeekPopGLib

/// One schema of GSettings.
final class DesktopSettings {
  struct Failure: Error, CustomStringConvertible {
    let description: String
  }

  private let schemaID: String
  private let settings: UnsafeMutablePointer<GSettings>

  init(_ schemaID: String) throws(Failure) {
    self.schemaID = schemaID
    // GIO ends the process if it is asked for the settings of a missing schema.
    guard let source = g_settings_schema_source_get_default(),
      let schema = g_settings_schema_source_lookup(source, schemaID, 1)
    else { throw Failure(description: "GNOME is not installed: there are no settings \(schemaID)") }
    defer { g_settings_schema_unref(schema) }
    settings = g_settings_new_full(schema, nil, nil)
  }

  deinit { g_object_unref(settings) }

  func isSet(_ key: String) -> Bool { g_settings_get_boolean(settings, key) != 0 }

  func text(_ key: String) -> String? { String(taking: g_settings_get_string(settings, key)) }

  func list(_ key: String) -> [String] {
    let items = g_settings_get_strv(settings, key)
    defer { g_strfreev(items) }
    return strings(at: items)
  }

  /// Adds an item to a list or removes it, and waits until that is saved.
  func set(_ item: String, isListed: Bool, in key: String) throws(Failure) {
    let old = list(key)
    guard old.contains(item) != isListed else { return }
    guard g_settings_is_writable(settings, key) != 0 else {
      throw Failure(description: "an administrator has locked the setting \(schemaID) \(key)")
    }
    let new = isListed ? old + [item] : old.filter { $0 != item }
    let copies = new.map { g_strdup($0) }
    defer { for copy in copies { g_free(copy) } }
    g_settings_set_strv(settings, key, copies.map { UnsafePointer($0) } + [nil])
    g_settings_sync()
    guard list(key) == new else {
      throw Failure(
        description: "dconf did not save the setting \(schemaID) \(key); run this in your GNOME session")
    }
  }
}
