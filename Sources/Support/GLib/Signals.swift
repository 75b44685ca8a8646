import CGIO

/// The arguments of a signal, counted from the first after its emitter.
package struct SignalArguments {
  fileprivate let values: UnsafePointer<GValue>

  package func double(_ index: Int) -> Double { g_value_get_double(values + index + 1) }
  package func string(_ index: Int) -> String { g_value_get_string(values + index + 1).map(String.init) ?? "" }
  package func pointer(_ index: Int) -> OpaquePointer? { OpaquePointer(g_value_peek_pointer(values + index + 1)) }
  package func integer(_ index: Int) -> Int32 { g_value_get_int(values + index + 1) }
  package func unsigned(_ index: Int) -> UInt32 { g_value_get_uint(values + index + 1) }
  package func flags(_ index: Int) -> UInt32 { g_value_get_flags(values + index + 1) }
}

/// Carries a Swift value through C as user data.
package final class UserData<Value> {
  private let value: Value

  private init(_ value: Value) { self.value = value }

  /// The pointer must end up in `releaseUserData`.
  package static func retain(_ value: Value) -> gpointer { Unmanaged.passRetained(UserData(value)).toOpaque() }

  package static func value(of data: gpointer?) -> Value? {
    data.map { Unmanaged<UserData>.fromOpaque($0).takeUnretainedValue().value }
  }
}

package func releaseUserData(_ data: gpointer?) { data.map { Unmanaged<AnyObject>.fromOpaque($0).release() } }

/// A pointer to a GObject. Swift sees some as typed pointers and others as opaque ones, and C casts freely.
package protocol ObjectPointer {
  var raw: gpointer { get }
}

extension OpaquePointer: ObjectPointer { package var raw: gpointer { gpointer(self) } }
extension UnsafeMutablePointer: ObjectPointer { package var raw: gpointer { gpointer(self) } }

extension ObjectPointer {
  package var opaque: OpaquePointer { OpaquePointer(raw) }

  package func cast<Instance>() -> UnsafeMutablePointer<Instance> { raw.assumingMemoryBound(to: Instance.self) }

  package func isInstance(of type: GType) -> Bool { g_type_check_instance_is_a(cast(), type) != 0 }

  /// Keeps `value` for as long as the object lives.
  package func keep(_ value: AnyObject) {
    let data = Unmanaged.passRetained(value).toOpaque()
    g_object_weak_ref(cast(), { data, _ in releaseUserData(data) }, data)
  }

  @discardableResult
  package func on(_ signal: String, after: Bool = false, _ handler: @escaping (SignalArguments) -> Void) -> gulong {
    answer(signal, after: after) {
      handler($0)
      return false
    }
  }

  /// Connects to a signal whose handler says whether it has dealt with the matter.
  @discardableResult
  package func answer(_ signal: String, after: Bool = false, _ handler: @escaping (SignalArguments) -> Bool) -> gulong {
    typealias Handler = UserData<(SignalArguments) -> Bool>
    let data = Handler.retain(handler)
    let closure = g_closure_new_simple(guint(MemoryLayout<GClosure>.size), data)
    g_closure_add_finalize_notifier(closure, data) { data, _ in releaseUserData(data) }
    g_closure_set_meta_marshal(closure, data) { _, result, _, values, _, data in
      guard let values, let handler = Handler.value(of: data) else { return }
      let isHandled = handler(SignalArguments(values: values))
      if let result { g_value_set_boolean(result, isHandled ? 1 : 0) }
    }
    return g_signal_connect_closure(raw, signal, closure, after ? 1 : 0)
  }
}
