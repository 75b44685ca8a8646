import PeekPopGLib

/// Follows Plasma's screen locker, of which a KWin script is told nothing.
final class ScreenLock {
  private static let interface = "org.freedesktop.ScreenSaver"
  private static let locker = MessageBus.Object(owner: interface, path: "/ScreenSaver")

  private(set) var isLocked = false
  private var subscription: Registration?

  init(on bus: MessageBus, onLock: @escaping () -> Void) {
    let update = { [weak self] (arguments: Variant) in
      guard let self, let isActive = arguments[0]?.bool else { return }
      isLocked = isActive
      if isActive { onLock() }
    }
    subscription = bus.subscribe(to: Self.locker, Self.interface) { signal, arguments in
      if signal == "ActiveChanged" { update(arguments) }
    }
    bus.call(Self.locker, Self.interface, "GetActive") { _ = $0.map(update) }
  }
}
