import Glibc
import PeekPopGLib
import PeekPopModel
import PeekPopProtocol
import PeekPopSystem

/// The lockers that tell nobody, and run only while the screen is locked. X11 and most compositors cannot be asked.
final class LockerProcesses: SystemBackend, PressGate {
  private static let names: Set = [
    "swaylock", "hyprlock", "gtklock", "waylock", "i3lock", "slock", "xsecurelock", "xtrlock", "xlock", "alock",
  ]

  /// GNOME and Plasma lock the screen themselves.
  static func suits(_ login: Login) -> Bool { login.displayServer != nil && login.desktopName == nil }

  init(on bus: MessageBus?) {}

  func check(_ device: Device?, reply: @escaping (Miss?) -> Void) {
    checkInBackground("lockers", { _ in Self.isRunning ? .locked : nil }, reply: reply)
  }

  private static var isRunning: Bool {
    ((try? Files.names(in: "/proc")) ?? []).contains { entry in
      guard Int(entry) != nil, let comm = try? Files.read("/proc/\(entry)/comm", limit: 64),
        names.contains(String(decoding: comm.dropLast(), as: UTF8.self)),
        let status = try? Files.read("/proc/\(entry)/status", limit: 1 << 16)
      else { return false }
      // Some are setuid, so the folder's owner would not tell whose they are.
      let lines = String(decoding: status, as: UTF8.self).split(separator: "\n")
      return lines.contains { $0.hasPrefix("Uid:\t\(getuid())\t") } && !lines.contains { $0.hasPrefix("State:\tZ") }
    }
  }
}
