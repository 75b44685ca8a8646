import PeekPopBindings
import PeekPopGLib

/// The desktop's apps on the accessibility bus, which tells who has the focus on X11 and every compositor alike.
struct AccessibleApps {
  private static let interface = "org.a11y.atspi.Accessible"
  private static let registry = MessageBus.Object(
    owner: "org.a11y.atspi.Registry", path: "/org/a11y/atspi/accessible/root")
  /// `ATSPI_STATE_ACTIVE`, in the first word of a state set.
  private static let active: UInt32 = 1 << 1
  /// One frozen app must not hold up the search for long.
  private static let patience: Int32 = 2000

  private let bus: MessageBus
  private let apps: [MessageBus.Object]

  init() throws(RecipeError) {
    do {
      let launcher = MessageBus.Object(owner: "org.a11y.Bus", path: "/org/a11y/bus")
      bus = try MessageBus(address: MessageBus.session().call(launcher, "org.a11y.Bus", "GetAddress")[0]?.string ?? "")
      apps = Self.objects(in: try bus.call(Self.registry, Self.interface, "GetChildren"))
    } catch {
      throw RecipeError("needs the accessibility bus (from at-spi2-core) to find the focused app: \(error)")
    }
  }

  func hasFocus(anyOf names: [String]) -> Bool {
    apps.contains { app in
      let name = ask(app, "org.freedesktop.DBus.Properties", "Get", [.string(Self.interface), .string("Name")])
      guard names.contains(name?[0]?[0]?.string ?? "") else { return false }
      return Self.objects(in: ask(app, Self.interface, "GetChildren")).contains { window in
        (ask(window, Self.interface, "GetState")?[0]?[0]?.uint32 ?? 0) & Self.active != 0
      }
    }
  }

  /// Nil if the app has quit or does not answer.
  private func ask(_ object: MessageBus.Object, _ interface: String, _ method: String, _ arguments: [Variant] = [])
    -> Variant?
  {
    try? bus.call(object, interface, method, arguments, timeoutMilliseconds: Self.patience)
  }

  private static func objects(in reply: Variant?) -> [MessageBus.Object] {
    (reply?[0]?.children ?? []).compactMap { pair in
      guard let owner = pair[0]?.string, let path = pair[1]?.string else { return nil }
      return MessageBus.Object(owner: owner, path: path)
    }
  }
}
