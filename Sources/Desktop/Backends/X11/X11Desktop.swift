import PeekPopGLib
import PeekPopModel
import PeekPopProtocol

/// Any desktop on X11. The server tells where a press is, and which devices are switched off.
final class X11Desktop: SystemBackend, PointerLocator, PressGate {
  static func suits(_ login: Login) -> Bool { login.displayServer == .x11 }

  init(on bus: MessageBus?) {}

  func beginPress(reply: @escaping (Result<PointerLocation, Miss>) -> Void) {
    askInBackground("x11") { _ -> PointerLocation? in
      guard var location = X11Display()?.location() else { return nil }
      location.window = location.window.map(DesktopEntries.identifying)
      return location
    } reply: { answer in
      reply(answer.flatMap { $0.map(Result.success) ?? .failure(Miss("the X server cannot be reached")) })
    }
  }

  func check(_ device: Device?, reply: @escaping (Miss?) -> Void) {
    checkInBackground(
      "x11", { _ in device.flatMap { X11Display()?.isSwitchedOff($0.name) } == true ? .deviceOff : nil }, reply: reply)
  }
}
