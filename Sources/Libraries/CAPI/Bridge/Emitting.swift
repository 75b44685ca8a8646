import CPeekPop
import PeekPopGLib

/// An argument of a signal.
package enum Argument {
  case double(Double)
  case int(Int)
  case count(Int)
  case flag(Bool)
  case choice(UInt32)
  case text(String)
  case object(Object?)
  case variant(OpaquePointer?)
  /// The emission frees it.
  case boxed(gpointer)

  fileprivate func store(in value: UnsafeMutablePointer<GValue>) {
    switch self {
    case .double(let number): g_value_set_double(value, number)
    case .int(let number): g_value_set_int(value, Int32(clamping: number))
    case .count(let number): g_value_set_uint(value, UInt32(clamping: number))
    case .flag(let flag): g_value_set_boolean(value, flag ? 1 : 0)
    case .choice(let number): g_value_set_enum(value, Int32(clamping: number))
    case .text(let text): g_value_set_string(value, text)
    case .object(let object): g_value_set_object(value, object?.raw)
    case .variant(let variant): g_value_set_variant(value, variant)
    case .boxed(let pointer): g_value_take_boxed(value, pointer)
    }
  }
}

extension ObjectPointer {
  package func hasHandler(for signal: String) -> Bool { g_signal_has_handler_pending(raw, id(of: signal), 0, 0) != 0 }

  package func emit(_ signal: String, _ arguments: Argument...) { emit(signal, arguments) { _ in } }

  /// Nil if nobody listens.
  package func ask<Answer>(_ signal: String, _ arguments: Argument..., read: (UnsafePointer<GValue>) -> Answer?)
    -> Answer?
  {
    hasHandler(for: signal) ? emit(signal, arguments, read: read) : nil
  }

  private func id(of signal: String) -> guint {
    g_signal_lookup(signal, raw.assumingMemoryBound(to: GTypeInstance.self).pointee.g_class.pointee.g_type)
  }

  /// A handler may drop the object. It lasts until the emission is over, and no longer.
  private func emit<Answer>(_ signal: String, _ arguments: [Argument], read: (UnsafePointer<GValue>) -> Answer)
    -> Answer
  {
    var query = GSignalQuery()
    g_signal_query(id(of: signal), &query)
    let values = UnsafeMutablePointer<GValue>.allocate(capacity: arguments.count + 1)
    values.initialize(repeating: GValue(), count: arguments.count + 1)
    g_value_init_from_instance(values, raw)
    for (index, argument) in arguments.enumerated() {
      argument.store(in: g_value_init(values + index + 1, query.param_types[index]))
    }
    var result = GValue()
    if g_type_check_is_value_type(query.return_type) != 0 { g_value_init(&result, query.return_type) }
    defer {
      g_value_unset(&result)
      for index in 0...arguments.count { g_value_unset(values + index) }
      values.deallocate()
    }
    g_signal_emitv(values, query.signal_id, 0, &result)
    return read(&result)
  }
}
