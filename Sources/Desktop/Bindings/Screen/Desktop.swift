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
    let names = variable("XDG_CURRENT_DESKTOP")?.lowercased().split(separator: ":") ?? []
    return names.contains("gnome") || names.contains("kde") ? .waylandWithoutVirtualInput : .wayland
  }
}

/// Whether the shell would find a program.
package func isInstalled(_ program: String) -> Bool {
  (environment("PATH") ?? "/usr/bin:/bin").split(separator: ":").contains { access("\($0)/\(program)", X_OK) == 0 }
}
