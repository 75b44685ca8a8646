import CPeekPop
import PeekPopGLib

/// A reference to a GObject.
package final class Object: ObjectPointer {
  package let raw: gpointer

  /// Takes over a reference that the caller owns.
  package init?(taking pointer: gpointer?) {
    guard let pointer else { return nil }
    raw = pointer
  }

  package convenience init?(_ pointer: gpointer?) { self.init(taking: pointer.flatMap { g_object_ref($0) }) }

  deinit { g_object_unref(raw) }
}

extension ObjectPointer {
  package func double(_ property: String) -> Double { read(property, g_value_get_double) }
  package func count(_ property: String) -> Int { Int(read(property, g_value_get_uint)) }
  package func flag(_ property: String) -> Bool { read(property, g_value_get_boolean) != 0 }
  package func choice(_ property: String) -> UInt32 { UInt32(clamping: read(property, g_value_get_enum)) }
  package func text(_ property: String) -> String? { String(taking: read(property, g_value_dup_string)) }
  package func object(_ property: String) -> Object? { Object(taking: read(property, g_value_dup_object)) }

  package func set(_ property: String, to text: String?) {
    var value = GValue()
    g_object_get_property(cast(), property, &value)
    g_value_set_string(&value, text)
    g_object_set_property(cast(), property, &value)
    g_value_unset(&value)
  }

  /// Calls `handler` with the name of each property that changes.
  package func onChange(_ handler: @escaping (String) -> Void) -> gulong {
    on("notify") { handler(String(cString: g_param_spec_get_name($0.pointer(0)?.cast()))) }
  }

  /// Does nothing if the app has disposed of the object, which disconnects every handler.
  package func disconnect(_ handler: gulong) {
    if g_signal_handler_is_connected(raw, handler) != 0 { g_signal_handler_disconnect(raw, handler) }
  }

  private func read<Value>(_ property: String, _ get: (UnsafePointer<GValue>?) -> Value) -> Value {
    var value = GValue()
    g_object_get_property(cast(), property, &value)
    defer { g_value_unset(&value) }
    return get(&value)
  }
}
