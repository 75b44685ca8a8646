import PeekPopGLib
import PeekPopModel
import PeekPopProtocol
import PeekPopSystem

/// Hyprland says on its socket whether any locker holds the screen.
final class HyprlandLock: SystemBackend, PressGate {
  private static let instanceVariable = "HYPRLAND_INSTANCE_SIGNATURE"

  private let path: String

  static func suits(_ login: Login) -> Bool { login.variable(instanceVariable) != nil }

  init?(on bus: MessageBus?) {
    guard let runtime = environment("XDG_RUNTIME_DIR"), let instance = environment(Self.instanceVariable) else {
      return nil
    }
    path = "\(runtime)/hypr/\(instance)/.socket.sock"
  }

  func check(_ device: Device?, reply: @escaping (Miss?) -> Void) {
    checkInBackground(
      "hyprland",
      { [path] task in
        guard let socket = try? FileDescriptor.connect(to: path) else { return nil }
        _ = Array("locked".utf8).withUnsafeBytes(socket.send)
        return socket.read(4, within: task).elementsEqual("true".utf8) ? .locked : nil
      }, reply: reply)
  }
}
