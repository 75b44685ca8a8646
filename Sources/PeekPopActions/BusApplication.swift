internal import CGIO
import PeekPopText

/// An app as `org.freedesktop.Application` on the session bus.
final class BusApplication {
  /// What the bus and its peers answer when nobody there implements a call.
  private static let absences = ["ServiceUnknown", "UnknownMethod", "UnknownInterface", "UnknownObject"].map {
    "org.freedesktop.DBus.Error." + $0
  }

  private let bus: OpaquePointer
  private let name: String
  private let isThisProcess: Bool

  /// Nil if the action is for `Exec` to deliver.
  init?(_ entry: DesktopEntry, for action: QuickAction) {
    guard entry.isBusActivatable || action.source == .dynamic, g_application_id_is_valid(entry.appID) != 0,
      let bus = g_bus_get_sync(G_BUS_TYPE_SESSION, nil, nil)
    else { return nil }
    let owner = Self.owner(of: entry.appID, on: bus)
    self.bus = bus
    name = entry.appID
    isThisProcess = owner == String(cString: g_dbus_connection_get_unique_name(bus))
    guard entry.isBusActivatable || owner != nil else { return nil }
  }

  deinit { g_object_unref(UnsafeMutableRawPointer(bus)) }

  private var objectPath: String { "/" + name.map { $0 == "." ? "/" : $0 == "-" ? "_" : $0 } }

  /// False if the bus knows no such app after all.
  func activate(_ action: QuickAction, token: String?) throws(QuickActionError) -> Bool {
    let (interface, method) = ("org.freedesktop.Application", "ActivateAction")
    let parameter = try parameter(for: action)
    defer { parameter.map(g_variant_unref) }
    let arguments = Self.arguments(id: action.id, parameter: parameter, token: token)
    if isThisProcess {
      // The answer would have to come from the thread that waits for it.
      g_dbus_connection_call(
        bus, name, objectPath, interface, method, arguments, nil, .init(rawValue: 0), -1, nil, nil, nil)
      return true
    }
    do { g_variant_unref(try call(interface, method, arguments, reply: "r")) } catch {
      guard Self.absences.contains(error.remoteName ?? "") else { throw failure(error) }
      return false
    }
    return true
  }

  private static func arguments(id: String, parameter: OpaquePointer?, token: String?) -> OpaquePointer? {
    let boxed = parameter.map { [g_variant_new_variant($0)] } ?? []
    let parameters = "v".withCString { g_variant_new_array(OpaquePointer($0), boxed, gsize(boxed.count)) }
    let platformData = g_variant_dict_new(nil)
    defer { g_variant_dict_unref(platformData) }
    if let token {
      for key in ["activation-token", "desktop-startup-id"] {
        g_variant_dict_insert_value(platformData, key, g_variant_new_string(token))
      }
    }
    return g_variant_new_tuple([g_variant_new_string(id), parameters, g_variant_dict_end(platformData)], 3)
  }

  /// The payload as the type that the app asks for. The caller releases it.
  private func parameter(for action: QuickAction) throws(QuickActionError) -> OpaquePointer? {
    guard !isThisProcess, let type = try parameterType(of: action) else {
      return action.payload.flatMap { g_variant_ref_sink(g_variant_new_string($0)) }
    }
    if type.isEmpty { return nil }
    if let payload = action.payload, g_variant_type_string_is_valid(type) != 0 {
      if type == "s" { return g_variant_ref_sink(g_variant_new_string(payload)) }
      if let value = type.withCString({ g_variant_parse(OpaquePointer($0), payload, nil, nil, nil) }) { return value }
    }
    throw stale(action, "needs a payload of type \(type.quoted)")
  }

  /// Empty if the action takes no parameter, nil if the app does not say. A `GApplication` has to be asked first,
  /// since it reports success for an action that it does not have.
  private func parameterType(of action: QuickAction) throws(QuickActionError) -> String? {
    let reply: OpaquePointer
    do {
      let arguments = g_variant_new_tuple([g_variant_new_string(action.id)], 1)
      reply = try call("org.gtk.Actions", "Describe", arguments, reply: "((bgav))")
    } catch {
      if Self.absences.contains(error.remoteName ?? "") { return nil }
      guard error.remoteName == "org.freedesktop.DBus.Error.InvalidArgs" else { throw failure(error) }
      throw stale(action, "is stale: the app no longer has it")
    }
    let description = g_variant_get_child_value(reply, 0)
    let (enabled, type) = (g_variant_get_child_value(description, 0), g_variant_get_child_value(description, 1))
    defer { for value in [reply, description, enabled, type] { g_variant_unref(value) } }
    guard g_variant_get_boolean(enabled) != 0 else { throw stale(action, "is switched off in the app") }
    return String(cString: g_variant_get_string(type, nil))
  }

  /// The bus starts the app if it has to.
  private func call(_ interface: String, _ method: String, _ arguments: OpaquePointer?, reply: String)
    throws(GLibError) -> OpaquePointer
  {
    try GLibError.check { error in
      reply.withCString { type in
        g_dbus_connection_call_sync(
          bus, name, objectPath, interface, method, arguments, OpaquePointer(type), .init(rawValue: 0), -1, nil, &error)
      }
    }
  }

  private static func owner(of name: String, on bus: OpaquePointer) -> String? {
    let reply = g_dbus_connection_call_sync(
      bus, "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus", "GetNameOwner",
      g_variant_new_tuple([g_variant_new_string(name)], 1), nil, .init(rawValue: 0), -1, nil, nil)
    guard let reply else { return nil }
    let owner = g_variant_get_child_value(reply, 0)
    defer { for value in [reply, owner] { g_variant_unref(value) } }
    return String(cString: g_variant_get_string(owner, nil))
  }

  private func stale(_ action: QuickAction, _ cause: String) -> QuickActionError {
    QuickActionError(.unknownAction, "\(name): the action \(action.id.quoted) \(cause)")
  }

  private func failure(_ error: GLibError) -> QuickActionError {
    QuickActionError(.launch, "cannot reach \(name): \(error)")
  }
}
