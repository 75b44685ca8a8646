import PeekPopGLib
import PeekPopModel
import PeekPopProtocol

/// KWin has an object for each input device, which says whether the user has switched it off.
final class KWinDeviceSwitch: SystemBackend, PressGate {
  private static let path = "/org/kde/KWin/InputDevice"
  private static let properties = "org.freedesktop.DBus.Properties"

  private let bus: MessageBus

  static func suits(_ login: Login) -> Bool { login.desktopName == .kde }

  init?(on bus: MessageBus?) {
    guard let bus else { return nil }
    self.bus = bus
  }

  func check(_ device: Device?, reply: @escaping (Miss?) -> Void) {
    guard let device else { return runLater { reply(nil) } }
    ask(Self.path, "Get", [.string("org.kde.KWin.InputDeviceManager"), .string("devicesSysNames")]) { [self] list in
      let names = list?[0]?.children.compactMap(\.string) ?? []
      guard !names.isEmpty else { return reply(nil) }
      var devices: [Variant?] = []
      for name in names {
        ask("\(Self.path)/\(name)", "GetAll", [.string("org.kde.KWin.InputDevice")]) { answer in
          devices.append(answer)
          if devices.count == names.count {
            reply(Self.isSwitchedOff(device, among: devices.compactMap { $0 }) ? .deviceOff : nil)
          }
        }
      }
    }
  }

  private static func isSwitchedOff(_ device: Device, among all: [Variant]) -> Bool {
    let hasMouse = all.contains {
      $0["pointer"]?.bool == true && $0["touchpad"]?.bool != true && ($0["vendor"]?.uint32 ?? 0) > 2
    }
    let own = all.filter { $0["name"]?.string == device.name }
    return !own.isEmpty
      && own.allSatisfy { $0["enabled"]?.bool == false || $0["disableEventsOnExternalMouse"]?.bool == true && hasMouse }
  }

  private func ask(_ path: String, _ method: String, _ arguments: [Variant], reply: @escaping (Variant?) -> Void) {
    bus.call(.init(owner: KWin.busName, path: path), Self.properties, method, arguments, timeoutMilliseconds: 500) {
      reply((try? $0.get())?[0])
    }
  }
}
