import CGTK
import PeekPopCommandLine
import PeekPopGLib
import PeekPopGTK
import PeekPopKit
import PeekPopSystem

/// The gallery as the desktop sees it: one instance, with the actions that its quick actions name.
final class Application {
  static let id = "io.peekpop.Gallery"

  private let application: UnsafeMutablePointer<GApplication>
  private let router: PressRouter
  private let trace: Trace
  private lazy var signIn = SignIn(trace: trace)
  private lazy var window = GalleryWindow(application.cast(), router: router, signIn: signIn, trace: trace)

  init(trace: Trace) throws {
    g_set_prgname(Self.id)
    guard gtk_init_check() != 0 else { throw Failure("cannot open a display: run it in a Wayland or X11 session") }
    application = gtk_application_new(Self.id, .init(rawValue: 0)).cast()
    router = try .inMainLoop()
    self.trace = trace
  }

  func run(startingAt place: Place?, asService: Bool) throws {
    // Swift spells G_APPLICATION_IS_SERVICE differently from one release of GLib to another.
    if asService { g_application_set_flags(application, .init(rawValue: 1)) }
    addActions()
    application.on("activate") { [self] _ in window.present() }
    var error: UnsafeMutablePointer<GError>?
    guard g_application_register(application, nil, &error) != 0 else {
      throw Failure("cannot register on the session bus: " + (error.map { String(cString: $0.pointee.message) } ?? ""))
    }
    if let place {
      activate("open", payload: place.name)
    } else if let action = environment("PEEKPOP_ACTION_ID") {
      // This is how a quick action arrives where the session bus cannot start the gallery.
      activate(action, payload: environment("PEEKPOP_ACTION_PAYLOAD"))
    }
    // The apps that the launcher page starts must not inherit it.
    for name in ["PEEKPOP_ACTION_ID", "PEEKPOP_ACTION_PAYLOAD"] { g_unsetenv(name) }
    guard g_application_run(application, 0, nil) == 0 else { throw Failure() }
  }

  private func addActions() {
    addAction("open", takesPayload: true) { [self] name in
      do { window.open(try Place(named: name)) } catch { window.notify("\(error)") }
    }
    addAction("albums") { [self] _ in window.open(.page(.pan)) }
    addAction("paint") { [self] _ in window.open(.page(.force)) }
    for (name, isSignedIn) in [("sign-in", true), ("sign-out", false)] {
      addAction(name) { [self] _ in
        window.open(.page(.apps))
        signIn.isSignedIn = isSignedIn
      }
    }
  }

  private func addAction(_ name: String, takesPayload: Bool = false, _ perform: @escaping (String) -> Void) {
    let action = "s".withCString { g_simple_action_new(name, takesPayload ? OpaquePointer($0) : nil) }
    action?.on("activate") { [self] arguments in
      window.present()
      perform(arguments.pointer(0).map { String(cString: g_variant_get_string($0, nil)) } ?? "")
    }
    g_action_map_add_action(application.opaque, action)
    g_object_unref(action?.raw)
  }

  /// Runs the action in the running gallery, if there is one. An action of another release only opens the window.
  private func activate(_ action: String, payload: String?) {
    let group = application.opaque
    guard g_action_group_has_action(group, action) != 0,
      (g_action_group_get_action_parameter_type(group, action) == nil) == (payload == nil)
    else { return message("peekpop-gallery: ignoring the stale action \(action.printable)") }
    g_action_group_activate_action(group, action, payload.flatMap { g_variant_new_string($0) })
  }
}
