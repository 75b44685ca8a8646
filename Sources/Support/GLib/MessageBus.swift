import CGIO

/// A D-Bus connection. The calls in this file wait, and need no main loop.
package final class MessageBus {
  /// An object on the bus.
  package struct Object: Hashable, Sendable {
    package let owner: String
    package let path: String

    package init(owner: String, path: String) {
      self.owner = owner
      self.path = path
    }
  }

  package static let daemon = Object(owner: "org.freedesktop.DBus", path: "/org/freedesktop/DBus")

  let connection: OpaquePointer

  init(taking connection: OpaquePointer) { self.connection = connection }

  /// A connection of its own to the bus at `address`. Unlike the shared one, it does not end the process as it closes.
  package convenience init(address: String) throws(GLibError) {
    let flags = peekpop_message_bus_client
    self.init(taking: try GLibError.check { g_dbus_connection_new_for_address_sync(address, flags, nil, nil, &$0) })
  }

  deinit { g_object_unref(UnsafeMutableRawPointer(connection)) }

  /// The connection that everything in this process shares, a `GApplication` too.
  package static func sharedSession() throws(GLibError) -> MessageBus {
    MessageBus(taking: try GLibError.check { g_bus_get_sync(G_BUS_TYPE_SESSION, nil, &$0) })
  }

  package static func session() throws(GLibError) -> MessageBus {
    try MessageBus(
      address: GLibError.check { String(taking: g_dbus_address_get_for_bus_sync(G_BUS_TYPE_SESSION, nil, &$0)) })
  }

  package var isClosed: Bool { g_dbus_connection_is_closed(connection) != 0 }

  package var uniqueName: String { String(cString: g_dbus_connection_get_unique_name(connection)) }

  /// The unique name behind `name`, or nil if its program does not run.
  package func owner(of name: String) -> String? {
    (try? call(Self.daemon, "org.freedesktop.DBus", "GetNameOwner", [.string(name)]))?[0]?.string
  }

  /// Waits for the reply, which is a tuple. The bus starts the object's program if it has to.
  package func call(
    _ object: Object, _ interface: String, _ method: String, _ arguments: [Variant] = [],
    timeoutMilliseconds: Int32 = 25_000
  ) throws(GLibError) -> Variant {
    let tuple = Variant.tuple(arguments)
    defer { withExtendedLifetime(tuple) {} }
    return Variant(
      taking: try GLibError.check { error in
        g_dbus_connection_call_sync(
          connection, object.owner, object.path, interface, method, tuple.raw, nil, .init(rawValue: 0),
          timeoutMilliseconds, nil, &error)
      })
  }

  /// The same, with a copy of a file descriptor as the last argument.
  package func call(
    _ object: Object, _ interface: String, _ method: String, _ arguments: [Variant], followedBy descriptor: Int32,
    timeoutMilliseconds: Int32
  ) throws(GLibError) -> Variant {
    let descriptors = g_unix_fd_list_new()
    defer { g_object_unref(descriptors) }
    let index = g_unix_fd_list_append(descriptors, descriptor, nil)
    let tuple = Variant.tuple(arguments + [Variant(taking: g_variant_new_handle(index))])
    defer { withExtendedLifetime(tuple) {} }
    return Variant(
      taking: try GLibError.check { error in
        g_dbus_connection_call_with_unix_fd_list_sync(
          connection, object.owner, object.path, interface, method, tuple.raw, nil, .init(rawValue: 0),
          timeoutMilliseconds, descriptors, nil, nil, &error)
      })
  }

  /// Makes a call and does not wait.
  package func send(_ object: Object, _ interface: String, _ method: String, _ arguments: [Variant]) {
    withExtendedLifetime(Variant.tuple(arguments)) { tuple in
      g_dbus_connection_call(
        connection, object.owner, object.path, interface, method, tuple.raw, nil, .init(rawValue: 0), -1, nil, nil, nil)
    }
  }
}
