import PeekPopGLib
import PeekPopModel
import PeekPopProtocol

/// The lockers that tell of themselves on the session bus.
final class ScreenSavers: SystemBackend, PressGate {
  /// Each is also the name of its interface.
  private static let names = ["freedesktop", "gnome", "cinnamon", "mate", "xfce"].map { "org.\($0).ScreenSaver" }

  var onLock: () -> Void = {}

  private var active: Set<String> = []
  private var registrations: [Registration] = []

  static func suits(_ login: Login) -> Bool { true }

  init?(on bus: MessageBus?) {
    guard let bus else { return nil }
    for name in Self.names {
      let path = name.hasPrefix("org.freedesktop") ? "/ScreenSaver" : "/" + name.map { $0 == "." ? "/" : $0 }
      let locker = MessageBus.Object(owner: name, path: path)
      let update = { [weak self] (isActive: Bool?) in self?.set(name, isActive: isActive == true) }
      registrations += [
        bus.subscribe(to: locker, name) { if $0 == "ActiveChanged" { update($1[0]?.bool) } },
        bus.watch(name) { owner in
          if owner == nil {
            update(false)
          } else {
            bus.call(locker, name, "GetActive") { update(try? $0.get()[0]?.bool) }
          }
        },
      ]
    }
  }

  var isLocked: Bool { !active.isEmpty }

  func check(_ device: Device?, reply: @escaping (Miss?) -> Void) {
    runLater { [self] in reply(isLocked ? .locked : nil) }
  }

  private func set(_ name: String, isActive: Bool) {
    guard isActive else {
      _ = active.remove(name)
      return
    }
    active.insert(name)
    onLock()
  }
}
