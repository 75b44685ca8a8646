import Glibc
import PeekPopSystem

/// The kind of graphical session, which decides the programs that recipes can use.
package enum Desktop: Sendable {
  case x11
  /// A compositor with the protocols for a virtual keyboard and pointer, such as sway.
  case wayland
  /// GNOME and Plasma, which lack those protocols.
  case waylandWithoutVirtualInput

  /// Nil outside a graphical session.
  package static func current(variable: (String) -> String? = environment) -> Desktop? {
    // Under Wayland, DISPLAY reaches only the apps that run in Xwayland.
    guard variable("WAYLAND_DISPLAY") != nil else { return variable("DISPLAY") == nil ? nil : .x11 }
    return DesktopName.current(variable: variable) == nil ? .wayland : .waylandWithoutVirtualInput
  }
}

/// The desktops for which peekpop has a part of its own.
package enum DesktopName: String, Sendable {
  case gnome, kde

  package static func current(variable: (String) -> String? = environment) -> DesktopName? {
    let names = variable("XDG_CURRENT_DESKTOP")?.lowercased().split(separator: ":") ?? []
    return names.lazy.compactMap { DesktopName(rawValue: String($0)) }.first
  }
}

/// Whether the shell would find a program.
package func isInstalled(_ program: String, searchPath: String? = environment("PATH")) -> Bool {
  (searchPath ?? "/usr/bin:/bin").split(separator: ":").contains { access("\($0)/\(program)", X_OK) == 0 }
}

/// Another of peekpop's programs, from the folder that this one is in.
package func pathOfProgram(_ name: String) -> String {
  "\(Files.resolved("/proc/self/exe").map(Files.folder(of:)) ?? "/usr/bin")/\(name)"
}
