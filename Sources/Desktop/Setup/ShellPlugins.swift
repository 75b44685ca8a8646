import PeekPopBindings
import PeekPopGNOME
import PeekPopPlasma

extension DesktopName {
  /// Our part of this desktop.
  package var plugin: any ShellPlugin {
    switch self {
    case .gnome: GNOMEExtension()
    case .kde: KWinScript()
    }
  }
}
