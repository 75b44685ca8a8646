import CAdwaita
import CGTK
import Glibc
import PeekPopGTK
import PeekPopKit

/// The gallery as the desktop sees it: one instance, with the actions that its quick actions name.
public final class Application {
  /// The names of the places that it can start at.
  public static var places: [String] { Place.all.map(\.name) }

  static let id = "io.peekpop.Gallery"

  private let application: UnsafeMutablePointer<GApplication>
  private let router: PressRouter
  private let trace: Trace
  private lazy var signIn = SignIn(trace: trace)
  private lazy var window = GalleryWindow(application.cast(), router: router, signIn: signIn, trace: trace)

  /// Opens the display. With `isTracing`, the gallery prints what it does.
  public init(isTracing: Bool) throws {
    g_set_prgname(Self.id)
    guard gtk_init_check() != 0 else { throw Failure("cannot open a display: run it in a Wayland or X11 session") }
    application = adw_application_new(Self.id, .init(rawValue: 0)).cast()
    router = try .inMainLoop()
    trace = Trace(isOn: isTracing)
  }

  /// Returns when the window closes, or at once if another gallery has taken over.
  public func run(startingAt place: String?, asService: Bool) throws {
    // Swift spells G_APPLICATION_IS_SERVICE differently from one release of GLib to another.
    if asService { g_application_set_flags(application, .init(rawValue: 1)) }
    addActions()
    application.on("activate") { [self] _ in window.present() }
    var error: UnsafeMutablePointer<GError>?
    guard g_application_register(application, nil, &error) != 0 else {
      throw Failure("cannot register on the session bus: " + (error.map { String(cString: $0.pointee.message) } ?? ""))
    }
    if let place {
      activate("open", payload: place)
    } else if let action = environment("PEEKPOP_ACTION_ID") {
      // This is how a quick action arrives where the session bus cannot start the gallery.
      activate(action, payload: environment("PEEKPOP_ACTION_PAYLOAD"))
    }
    // The apps that the launcher page starts must not inherit it.
    for name in ["PEEKPOP_ACTION_ID", "PEEKPOP_ACTION_PAYLOAD"] { g_unsetenv(name) }
    guard g_application_run(application, 0, nil) == 0 else { throw Failure("the app could not run") }
  }

  private func addActions() {
    addAction("open", takesPayload: true) { [self] name in
      guard let place = Place.all.first(where: { $0.name == name }) else {
        return window.notify("unknown place '\(name)'")
      }
      window.open(place)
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
    else { return printLine("peekpop-gallery: ignoring the stale action \(action)", to: STDERR_FILENO) }
    g_action_group_activate_action(group, action, payload.flatMap { g_variant_new_string($0) })
  }
}

private func environment(_ name: String) -> String? { g_getenv(name).map { String(cString: $0) } }
