import CGTK
import Dispatch
import PeekPopActions
import PeekPopGTK
import PeekPopKit

/// The installed apps. A click starts one, and a firm press opens its quick actions.
final class LauncherPage {
  let widget = Widget.column(spacing: 14).styled("page")
  private let context: PageContext

  init(_ context: PageContext, signIn: SignIn) {
    self.context = context
    // The gallery comes first, since the switch changes its actions.
    let all = InstalledApp.all()
    let apps = all.filter { $0.id == Application.id } + all.filter { $0.id != Application.id }
    let grid = Widget.flow(columns: 3...7, spacing: 8, apps.map(tile))
    gtk_widget_set_halign(grid, GTK_ALIGN_START)
    widget.append(.heading("Quick actions", advice: "Press an icon, slide to an action and let go."))
    widget.append(signInRow(signIn))
    widget.append(apps.isEmpty ? .label("No apps are installed.").styled("dim-label") : grid)
  }

  private func signInRow(_ signIn: SignIn) -> Widget {
    let toggle: Widget = gtk_switch_new()
    let explanation = Widget.label("").styled("dim-label")
    peekpop_widget_set_label(toggle, "Signed in")
    signIn.onChange = { [weak signIn] in
      gtk_switch_set_active(toggle.opaque, signIn?.isSignedIn == true ? 1 : 0)
      explanation.text = signIn?.problem ?? "The gallery's own quick actions change with this."
    }
    signIn.onChange()
    toggle.on("notify::active") { _ in signIn.isSignedIn = gtk_switch_get_active(toggle.opaque) != 0 }
    let text = Widget.column(.label("Signed in"), explanation).expanding(vertically: false)
    return .row(spacing: 12, text, toggle.centered()).styled("card", "padded")
  }

  private func tile(for app: InstalledApp) -> Widget {
    let name = Widget.label(app.name, alignment: 0.5)
    gtk_label_set_max_width_chars(name.opaque, 1)
    gtk_label_set_wrap(name.opaque, 1)
    gtk_label_set_lines(name.opaque, 2)
    gtk_label_set_justify(name.opaque, GTK_JUSTIFY_CENTER)
    let content = Widget.column(spacing: 6, .icon(app.icon ?? "application-x-executable", pixels: 64), name)
    let tile = Widget.button(content, label: app.name) { self.launch(app) }.styled("bare", "app").sized(
      width: 114, height: 128)
    context.router.addPeeks(to: tile) { _ in self.menu(of: app) }
    return tile
  }

  /// An app without actions gives an empty menu, which declines the press.
  private func menu(of app: InstalledApp) -> Preview<Widget> {
    var actions: [QuickAction] = []
    do { actions = try QuickActions(appID: app.id).list { context.notify($0.description) } } catch {
      context.notify(error.description)
    }
    let preview = Preview<Widget>(
      menu: actions.map { action in
        var entry = PreviewAction(action.title) { self.run(action, of: app) }
        entry.subtitle = action.subtitle
        entry.icon = action.icon
        return entry
      })
    preview.onDismiss = { [context] in context.trace("dismiss") }
    return preview
  }

  private func run(_ action: QuickAction, of app: InstalledApp) {
    context.trace("run \(app.id) \(action.id)")
    let token = withAppInfo(of: app) { info, launch in
      let token = g_app_launch_context_get_startup_notify_id(launch, info, nil)
      defer { g_free(token) }
      return token.map { String(cString: $0) }
    }
    // Safe, because the callback runs only on GTK's thread.
    nonisolated(unsafe) let notify = context.notify
    // Starting an app can take seconds.
    DispatchQueue.global().async {
      do { try QuickActions(appID: app.id).run(action.id, activationToken: token) } catch {
        runLater { notify("\(error)") }
      }
    }
  }

  private func launch(_ app: InstalledApp) {
    context.trace("launch \(app.id)")
    var error: UnsafeMutablePointer<GError>?
    defer { g_clear_error(&error) }
    guard withAppInfo(of: app, { g_app_info_launch($0, nil, $1, &error) != 0 }) != true else { return }
    context.notify("Cannot start \(app.name): " + (error.map { String(cString: $0.pointee.message) } ?? "it is gone"))
  }

  /// Nil if the app is no longer installed.
  private func withAppInfo<Result>(
    of app: InstalledApp, _ body: (OpaquePointer, UnsafeMutablePointer<GAppLaunchContext>) -> Result?
  ) -> Result? {
    let list = g_app_info_get_all()
    defer { g_list_free_full(list) { g_object_unref($0) } }
    let infos = sequence(first: list, next: { $0?.pointee.next }).compactMap { OpaquePointer($0?.pointee.data) }
    guard let info = infos.first(where: { g_app_info_get_id($0).map { String(cString: $0) } == app.id + ".desktop" }),
      let launch = gdk_display_get_app_launch_context(gtk_widget_get_display(widget))
    else { return nil }
    defer { g_object_unref(launch.raw) }
    return body(info, launch.cast())
  }
}
