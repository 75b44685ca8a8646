import CGIO
import PeekPopGLib

/// GNOME Shell's own settings, `org.gnome.shell`.
final class ShellSettings {
  struct Failure: Error, CustomStringConvertible {
    let description: String
  }

  private static let schemaID = "org.gnome.shell"
  private let settings: UnsafeMutablePointer<GSettings>

  init() throws(Failure) {
    // GIO ends the process if it is asked for the settings of a missing schema.
    guard let source = g_settings_schema_source_get_default(),
      let schema = g_settings_schema_source_lookup(source, Self.schemaID, 1)
    else { throw Failure(description: "GNOME Shell is not installed: there are no settings \(Self.schemaID)") }
    defer { g_settings_schema_unref(schema) }
    settings = g_settings_new_full(schema, nil, nil)
  }

  deinit { g_object_unref(settings) }

  func isSet(_ key: String) -> Bool { g_settings_get_boolean(settings, key) != 0 }

  func list(_ key: String) -> [String] {
    let items = g_settings_get_strv(settings, key)
    defer { g_strfreev(items) }
    return strings(at: UnsafeRawPointer(items)?.assumingMemoryBound(to: UnsafePointer<CChar>?.self))
  }

  /// Adds an item to a list or removes it, and waits until that is saved.
  func set(_ item: String, isListed: Bool, in key: String) throws(Failure) {
    let old = list(key)
    guard old.contains(item) != isListed else { return }
    guard g_settings_is_writable(settings, key) != 0 else {
      throw Failure(description: "an administrator has locked the setting \(Self.schemaID) \(key)")
    }
    let new = isListed ? old + [item] : old.filter { $0 != item }
    let copies = new.map { g_strdup($0) }
    defer { for copy in copies { g_free(copy) } }
    g_settings_set_strv(settings, key, copies.map { UnsafePointer($0) } + [nil])
    g_settings_sync()
    guard list(key) == new else {
      throw Failure(
        description: "dconf did not save the setting \(Self.schemaID) \(key); run this in your GNOME session")
    }
  }
}

/// Copies a list of C strings that ends with NULL.
func strings(at list: UnsafePointer<UnsafePointer<CChar>?>?) -> [String] {
  guard let list else { return [] }
  return (0...).prefix { list[$0] != nil }.compactMap { list[$0].map(String.init(cString:)) }
}
