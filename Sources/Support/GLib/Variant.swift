import CGIO

/// A `GVariant`, the value that D-Bus messages carry. Reading it as the wrong type gives nil.
package final class Variant {
  let raw: OpaquePointer?

  /// Takes over a reference, floating or not.
  init(taking raw: OpaquePointer?) { self.raw = g_variant_take_ref(raw) }

  init(sharing raw: OpaquePointer?) { self.raw = g_variant_ref(raw) }

  deinit { g_variant_unref(raw) }

  package static func string(_ text: String) -> Variant { Variant(taking: g_variant_new_string(text)) }

  package static func int32(_ number: Int32) -> Variant { Variant(taking: g_variant_new_int32(number)) }

  package static func uint32(_ number: UInt32) -> Variant { Variant(taking: g_variant_new_uint32(number)) }

  package static func double(_ number: Double) -> Variant { Variant(taking: g_variant_new_double(number)) }

  package static func bool(_ value: Bool) -> Variant { Variant(taking: g_variant_new_boolean(value ? 1 : 0)) }

  /// A `v`.
  package static func boxed(_ value: Variant) -> Variant {
    withExtendedLifetime(value) { Variant(taking: g_variant_new_variant(value.raw)) }
  }

  /// An `as`.
  package static func strings(_ texts: [String]) -> Variant { array(of: "s", texts.map { g_variant_new_string($0) }) }

  package static func tuple(_ members: [Variant]) -> Variant {
    withExtendedLifetime(members) { Variant(taking: g_variant_new_tuple(members.map(\.raw), gsize(members.count))) }
  }

  /// An `av`.
  package static func list(_ values: [Variant]) -> Variant {
    array(of: "v", values.map { g_variant_new_variant($0.raw) })
  }

  /// An `a{sv}`.
  package static func dictionary(_ values: [String: Variant]) -> Variant {
    array(
      of: "{sv}", values.map { g_variant_new_dict_entry(g_variant_new_string($0), g_variant_new_variant($1.raw)) })
  }

  /// Reads GLib's text format, such as `(1, 'a')` for the type `(is)`.
  package static func parse(_ text: String, as type: String) -> Variant? {
    guard g_variant_type_string_is_valid(type) != 0 else { return nil }
    return type.withCString { g_variant_parse(OpaquePointer($0), text, nil, nil, nil) }.map(Variant.init(taking:))
  }

  private static func array(of type: String, _ elements: [OpaquePointer?]) -> Variant {
    Variant(taking: type.withCString { g_variant_new_array(OpaquePointer($0), elements, gsize(elements.count)) })
  }

  /// What a tuple, an array or a `v` holds.
  package var children: [Variant] {
    guard g_variant_is_container(raw) != 0 else { return [] }
    return (0..<g_variant_n_children(raw)).map { Variant(taking: g_variant_get_child_value(raw, $0)) }
  }

  package subscript(index: Int) -> Variant? {
    guard g_variant_is_container(raw) != 0, index >= 0, index < g_variant_n_children(raw) else { return nil }
    return Variant(taking: g_variant_get_child_value(raw, gsize(index)))
  }

  /// A value of a dictionary with text keys, out of its `v` if it has one.
  package subscript(key: String) -> Variant? {
    type.hasPrefix("a{s") ? g_variant_lookup_value(raw, key, nil).map(Variant.init(taking:)) : nil
  }

  /// Also of an object path or a signature.
  package var string: String? {
    ["s", "o", "g"].contains(type) ? String(cString: g_variant_get_string(raw, nil)) : nil
  }

  package var int32: Int32? { type == "i" ? g_variant_get_int32(raw) : nil }

  package var double: Double? { type == "d" ? g_variant_get_double(raw) : nil }

  package var uint32: UInt32? { type == "u" ? g_variant_get_uint32(raw) : nil }

  package var bool: Bool? { type == "b" ? g_variant_get_boolean(raw) != 0 : nil }

  private var type: String { String(cString: g_variant_get_type_string(raw)) }
}
