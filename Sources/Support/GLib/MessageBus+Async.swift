import CGIO

/// The calls that never wait. Their handlers run in the main loop, and never before the call has returned.
extension MessageBus {
  package typealias Reply = Result<Variant, GLibError>

  /// Makes a connection of its own. Unlike the shared one, it does not end the process as it closes.
  package static func connect(to address: String, _ done: @escaping (Result<MessageBus, GLibError>) -> Void) {
    startAsync {
      g_dbus_connection_new_for_address(address, peekpop_message_bus_client, nil, nil, $0, $1)
    } finish: { result in
      done(GLibError.result { g_dbus_connection_new_for_address_finish(result, &$0) }.map(MessageBus.init(taking:)))
    }
  }

  package static func connectToSession(_ done: @escaping (Result<MessageBus, GLibError>) -> Void) {
    switch GLibError.result(of: { String(taking: g_dbus_address_get_for_bus_sync(G_BUS_TYPE_SESSION, nil, &$0)) }) {
    case .success(let address): connect(to: address, done)
    case .failure(let error): runLater { done(.failure(error)) }
    }
  }

  /// The reply is a tuple. The bus starts the object's program only if `mayStart` says so.
  package func call(
    _ object: Object, _ interface: String, _ method: String, _ arguments: [Variant] = [],
    timeoutMilliseconds: Int32 = 25_000, mayStart: Bool = false, reply: @escaping (Reply) -> Void
  ) {
    // Names and paths may come from other programs, and GIO never answers a call to a malformed one.
    guard g_dbus_is_name(object.owner) != 0, g_variant_is_object_path(object.path) != 0 else {
      return runLater { reply(.failure(GLibError(remoteName: nil, description: "the bus address is malformed"))) }
    }
    let tuple = Variant.tuple(arguments)
    let flags = mayStart ? GDBusCallFlags(rawValue: 0) : peekpop_no_auto_start
    startAsync {
      g_dbus_connection_call(
        connection, object.owner, object.path, interface, method, tuple.raw, nil, flags, timeoutMilliseconds, nil, $0,
        $1)
    } finish: { [self] result in
      withExtendedLifetime(tuple) {}
      reply(GLibError.result { g_dbus_connection_call_finish(connection, result, &$0) }.map(Variant.init(taking:)))
    }
  }

  /// Hears the signals of one interface. `handler` gets a signal's name and its arguments.
  package func subscribe(
    to object: Object, _ interface: String, _ handler: @escaping (String, Variant) -> Void
  ) -> Registration {
    listen(to: object, interface, signal: nil, topic: nil) { _, name, arguments in handler(name, arguments) }
  }

  /// Hears one signal from all objects, if its first argument is `topic`. `handler` gets the sender and the arguments.
  package func subscribe(
    toAny interface: String, _ signal: String, about topic: String, _ handler: @escaping (Object, Variant) -> Void
  ) -> Registration {
    listen(to: nil, interface, signal: signal, topic: topic) { sender, _, arguments in handler(sender, arguments) }
  }

  /// Nil stands for any.
  private func listen(
    to object: Object?, _ interface: String, signal: String?, topic: String?,
    _ handler: @escaping (Object, String, Variant) -> Void
  ) -> Registration {
    let callback: GDBusSignalCallback = { _, owner, path, _, name, arguments, data in
      guard let owner, let path, let name else { return }
      let sender = Object(owner: String(cString: owner), path: String(cString: path))
      UserData<(Object, String, Variant) -> Void>.value(of: data)?(
        sender, String(cString: name), Variant(sharing: arguments))
    }
    let id = g_dbus_connection_signal_subscribe(
      connection, object?.owner, interface, signal, object?.path, topic, .init(rawValue: 0), callback,
      UserData.retain(handler)
    ) { releaseUserData($0) }
    return Registration { [self] in g_dbus_connection_signal_unsubscribe(connection, id) }
  }

  /// Tells who owns `name`, soon and at each change: a unique name, or nil for nobody.
  package func watch(_ name: String, _ handler: @escaping (String?) -> Void) -> Registration {
    let id = g_bus_watch_name_on_connection(
      connection, name, .init(rawValue: 0),
      { _, _, owner, data in UserData<(String?) -> Void>.value(of: data)?(owner.map { String(cString: $0) }) },
      { _, _, data in UserData<(String?) -> Void>.value(of: data)?(nil) }, UserData.retain(handler),
      { releaseUserData($0) })
    return Registration { g_bus_unwatch_name(id) }
  }

  /// Owns `name`, or waits in line for it. An owner that `yields` loses it to one that does not.
  package func own(_ name: String, yields: Bool = false) -> Registration {
    let flags = yields ? peekpop_name_allow_replacement : peekpop_name_replace
    let id = g_bus_own_name_on_connection(connection, name, flags, nil, nil, nil, nil)
    return Registration { g_bus_unown_name(id) }
  }

  /// Serves the one interface that `introspection` describes. GIO refuses calls that do not fit it.
  package func export(
    _ introspection: String, at path: String, _ handler: @escaping (MethodCall) -> Void
  ) throws(GLibError) -> Registration {
    let node = try GLibError.check { g_dbus_node_info_new_for_xml(introspection, &$0) }
    defer { g_dbus_node_info_unref(node) }
    var table = GDBusInterfaceVTable()
    table.method_call = { _, _, _, _, _, _, invocation, data in
      UserData<(MethodCall) -> Void>.value(of: data)?(MethodCall(invocation))
    }
    let id = try GLibError.check { error in
      g_dbus_connection_register_object(
        connection, path, node.pointee.interfaces[0], &table, UserData.retain(handler), { releaseUserData($0) }, &error)
    }
    return Registration { [self] in g_dbus_connection_unregister_object(connection, id) }
  }
}

/// A call from another program. Answer it once.
package final class MethodCall {
  package let sender: String
  package let method: String
  package let arguments: Variant
  private var invocation: OpaquePointer?

  fileprivate init(_ invocation: OpaquePointer?) {
    self.invocation = invocation
    sender = g_dbus_method_invocation_get_sender(invocation).map { String(cString: $0) } ?? ""
    method = String(cString: g_dbus_method_invocation_get_method_name(invocation))
    arguments = Variant(sharing: g_dbus_method_invocation_get_parameters(invocation))
  }

  deinit { fail("the call was dropped") }

  package func reply(_ values: [Variant] = []) {
    guard let invocation = invocation.take() else { return }
    withExtendedLifetime(Variant.tuple(values)) { g_dbus_method_invocation_return_value(invocation, $0.raw) }
  }

  package func fail(_ cause: String) {
    guard let invocation = invocation.take() else { return }
    g_dbus_method_invocation_return_dbus_error(invocation, "org.freedesktop.DBus.Error.Failed", cause)
  }
}
