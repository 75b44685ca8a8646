import CGIO

extension String {
  /// Copies a string that GLib has handed over, and frees it.
  package init?(taking text: UnsafeMutablePointer<CChar>?) {
    guard let text else { return nil }
    self.init(cString: text)
    g_free(text)
  }
}

/// A `GError` as a value.
package struct GLibError: Error, CustomStringConvertible {
  /// The D-Bus name of the error, if it came over the bus.
  package let remoteName: String?
  package let description: String

  /// Makes a call that reports failure through a `GError`.
  package static func check<Value>(_ call: (inout UnsafeMutablePointer<GError>?) -> Value?) throws(GLibError) -> Value {
    var error: UnsafeMutablePointer<GError>?
    let result = call(&error)
    guard let error else {
      guard let result else { throw GLibError(remoteName: nil, description: "GLib gave no reason") }
      return result
    }
    defer { g_error_free(error) }
    let remoteName = String(taking: g_dbus_error_get_remote_error(error))
    g_dbus_error_strip_remote_error(error)
    throw GLibError(remoteName: remoteName, description: String(cString: error.pointee.message))
  }

  package static func result<Value>(of call: (inout UnsafeMutablePointer<GError>?) -> Value?) -> Result<Value, Self> {
    Result { () throws(GLibError) in try check(call) }
  }
}

extension String {
  /// The text as it has to be written where markup is read.
  package var escapedForMarkup: String { String(taking: g_markup_escape_text(self, -1)) ?? "" }
}

/// Copies a list of C strings that ends with NULL.
package func strings(at list: UnsafePointer<UnsafeMutablePointer<CChar>?>?) -> [String] {
  guard let list else { return [] }
  return (0...).prefix { list[$0] != nil }.compactMap { list[$0].map { String(cString: $0) } }
}
