import CAdwaita
import PeekPopCommandLine
import PeekPopGLib
import PeekPopSystem
import PeekPopText

/// The app as the desktop sees it: one instance with one window.
final class Application {
  static let id = "io.peekpop.Settings"

  private let application: UnsafeMutablePointer<GApplication>
  private var window: SettingsWindow?
  private var failure: (any Error)?

  init() throws {
    g_set_prgname(Self.id)
    guard gtk_init_check() != 0 else { throw Failure("cannot open a display: run it in a Wayland or X11 session") }
    useTranslations()
    g_set_application_name(localized("PeekPop Settings"))
    gtk_window_set_default_icon_name(Self.id)
    application = adw_application_new(Self.id, .init(rawValue: 0)).cast()
  }

  /// Returns when the window closes, or at once if the app is running already.
  func run() throws {
    addAction("demo") { [self] in window?.startDemo() }
    addAction("about") { [self] in showAbout() }
    addAction("quit") { [self] in g_application_quit(application) }
    application.on("activate") { [self] _ in
      do {
        window = try window ?? SettingsWindow(application.cast())
        window?.present()
      } catch {
        failure = error
        g_application_quit(application)
      }
    }
    let status = g_application_run(application, 0, nil)
    // A change that was made just before the window closed is still saved.
    for lane in [Lane.daemon, Lane.desktop] { BackgroundTask.wait(in: lane) {} }
    if let failure { throw failure }
    guard status == 0 else { throw Failure("the app could not run") }
  }

  private func addAction(_ name: String, _ perform: @escaping () -> Void) {
    let action = g_simple_action_new(name, nil)
    action?.on("activate") { _ in perform() }
    g_action_map_add_action(application.opaque, action)
    g_object_unref(action?.raw)
  }

  private func showAbout() {
    let about = Interface(PackageResources.about_ui)["about"]
    about.set("version", peekpopVersion)
    window?.present(dialog: about)
  }
}
