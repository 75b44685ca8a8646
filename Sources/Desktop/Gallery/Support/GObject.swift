import CGTK

// What a Swift app needs to call GTK's C API. An app that uses bindings for GTK has these from there.

/// Swift sees some GObjects as typed pointers and others as opaque ones, and C casts freely.
protocol Instance {
  var raw: gpointer { get }
}

extension OpaquePointer: Instance { var raw: gpointer { gpointer(self) } }
extension UnsafeMutablePointer: Instance { var raw: gpointer { gpointer(self) } }

extension Instance {
  var opaque: OpaquePointer { OpaquePointer(raw) }

  func cast<Other>() -> UnsafeMutablePointer<Other> { raw.assumingMemoryBound(to: Other.self) }

  func on(_ signal: String, _ handler: @escaping (Arguments) -> Void) {
    answer(signal) {
      handler($0)
      return false
    }
  }

  /// Connects to a signal whose handler says whether it has dealt with the matter.
  func answer(_ signal: String, _ handler: @escaping (Arguments) -> Bool) {
    let data = Box.retain(handler)
    let closure = g_closure_new_simple(guint(MemoryLayout<GClosure>.size), data)
    g_closure_add_finalize_notifier(closure, data) { data, _ in releaseBox(data) }
    g_closure_set_meta_marshal(closure, data) { _, result, _, values, _, data in
      guard let values else { return }
      let isHandled = Box<(Arguments) -> Bool>.value(of: data)?(Arguments(values: values + 1)) == true
      if let result { g_value_set_boolean(result, isHandled ? 1 : 0) }
    }
    g_signal_connect_closure(raw, signal, closure, 0)
  }
}

/// The arguments of a signal, after its emitter.
struct Arguments {
  let values: UnsafePointer<GValue>

  func double(_ index: Int) -> Double { g_value_get_double(values + index) }
  func unsigned(_ index: Int) -> UInt32 { g_value_get_uint(values + index) }
  func pointer(_ index: Int) -> OpaquePointer? { OpaquePointer(g_value_peek_pointer(values + index)) }
}

/// Carries a Swift value through C as user data, until `releaseBox`.
final class Box<Value> {
  private let value: Value

  private init(_ value: Value) { self.value = value }

  static func retain(_ value: Value) -> gpointer { Unmanaged.passRetained(Box(value)).toOpaque() }

  static func value(of data: gpointer?) -> Value? {
    data.map { Unmanaged<Box>.fromOpaque($0).takeUnretainedValue().value }
  }
}

func releaseBox(_ data: gpointer?) { data.map { Unmanaged<AnyObject>.fromOpaque($0).release() } }

/// Runs `work` once in the main loop. It may be called on any thread.
func runLater(milliseconds: UInt32 = 0, _ work: @escaping () -> Void) {
  let fire: GSourceFunc = { data in
    Box<() -> Void>.value(of: data)?()
    return 0
  }
  g_timeout_add_full(G_PRIORITY_DEFAULT, milliseconds, fire, Box.retain(work)) { releaseBox($0) }
}
