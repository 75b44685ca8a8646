import PeekPopGLib
import PeekPopModel
import PeekPopProtocol

/// Hyprland tells the pointer, the windows and the lock, but neither the modifiers nor whether a pad is off.
final class HyprlandDesktop: SystemBackend, PointerLocator, PressGate, ClickGuard, ScreenCapture {
  static let tells: Abilities = [.app, .pointer]
  static let cancelsByDragging = true

  private let socket: HyprlandSocket
  private var isPressed = false
  private var window: AppWindow?

  static func suits(_ login: Login) -> Bool { login.variable(HyprlandSocket.instanceVariable) != nil }

  init?(on bus: MessageBus?) {
    guard let socket = HyprlandSocket() else { return nil }
    self.socket = socket
  }

  func check(_ device: Device?, reply: @escaping (Miss?) -> Void) {
    checkInBackground(
      "hyprland", { [socket] in socket.ask("locked", within: $0).bool == true ? .locked : nil }, reply: reply)
  }

  func beginPress(at touch: Point?, reply: @escaping (Result<PointerLocation, Miss>) -> Void) {
    isPressed = true
    look { [self] answer in
      let location = answer.map { pointer, scene in (touch ?? pointer).map(scene.location) ?? PointerLocation() }
      window = try? location.get().window
      reply(location)
    }
  }

  func capture(_ area: Rectangle, reply: @escaping (Result<Picture, Miss>) -> Void) {
    WaylandConnection.takePicture(reply: reply) { [window] connection, finish in
      guard let window, let handle = window.handle else { return finish(nil) }
      connection.copy(area, ofWindow: handle, at: window.frame, reply: finish)
    }
  }

  func takeClick(reply: @escaping (Bool) -> Void) {
    look { [self] answer in
      guard isPressed, case (let pointer?, let scene)? = try? answer.get(), let corner = scene.corner(farFrom: pointer)
      else {
        return reply(false)
      }
      ClickShield.cancelClick(at: pointer, releasingAt: corner, isGrabbed: true, reply: reply)
    }
  }

  func endPress(mayBeHeld: Bool) {
    isPressed = false
    ClickShield.endPress(mayBeHeld: mayBeHeld)
  }

  func returnClick() { VirtualPointer.returnClick() }

  private func look(reply: @escaping (Result<(Point?, Scene), Miss>) -> Void) {
    askInBackground(
      "hyprland",
      { [socket] task in
        let ask = { socket.ask("j/" + $0, within: task) }
        return (
          Point(json: ask("cursorpos")),
          Scene(monitors: ask("monitors"), clients: ask("clients"), layers: ask("layers"))
        )
      }, reply: reply)
  }
}
