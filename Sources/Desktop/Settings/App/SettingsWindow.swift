import CAdwaita
import PeekPopGLib
import PeekPopGTK
import PeekPopSystem

/// The one window, with its pages and the findings above the first.
final class SettingsWindow {
  private let interface = Interface(PackageResources.window_ui)
  private let daemon: DaemonLink
  private var checkup: Checkup?
  private var pressure: PressurePage?
  private var actions: ActionsPage?
  private var dictionaries: DictionariesPage?

  private var widget: Widget { interface["window"] }

  init(_ application: UnsafeMutablePointer<GtkApplication>) throws {
    daemon = try DaemonLink()
    gtk_window_set_application(widget.cast(), application)
    widget.addStyleSheet(
      String(decoding: PackageResources.style_css, as: UTF8.self), priority: GTK_STYLE_PROVIDER_PRIORITY_APPLICATION)
    let checkup = Checkup(banners: BannerList(interface["findings"]), in: self)
    self.checkup = checkup
    pressure = try PressurePage(interface, daemon: daemon, in: self)
    actions = try ActionsPage(interface, in: self)
    dictionaries = DictionariesPage(interface, in: self)
    // Elsewhere the user's force click goes on working while the app is open.
    let pointer = widget.add(gtk_event_controller_motion_new(), phase: GTK_PHASE_CAPTURE)
    daemon.isPracticing = {
      let isActive = gtk_application_get_active_window(application).map { gtk_window_is_active($0) != 0 }
      return isActive == true || gtk_event_controller_motion_contains_pointer(pointer) != 0
    }
    // The user may be back from mending something in a terminal.
    widget.on("notify::is-active") { [unowned self] _ in if widget.flag("is-active") { checkAgain() } }
    checkup.schedule()
  }

  func present() { gtk_window_present(widget.cast()) }

  func present(dialog: Widget) {
    gtk_window_set_transient_for(dialog.cast(), widget.cast())
    gtk_window_set_destroy_with_parent(dialog.cast(), 1)
    gtk_window_set_application(dialog.cast(), gtk_window_get_application(widget.cast()))
    gtk_window_present(dialog.cast())
  }

  func checkAgain() { checkup?.schedule() }

  func startDemo() {
    interface["pages"].set("visible-child-name", "pressure")
    pressure?.startDemo()
  }

  func notify(_ text: String, undo: (() -> Void)? = nil) {
    guard let toast = adw_toast_new(text.asMarkup) else { return }
    if let undo {
      adw_toast_set_button_label(toast, localized("_Undo"))
      toast.on("button-clicked") { _ in undo() }
    }
    // The latest news goes first.
    adw_toast_set_priority(toast, ADW_TOAST_PRIORITY_HIGH)
    adw_toast_overlay_add_toast(interface["toasts"].opaque, toast)
  }

  /// A cause may be too long for a toast.
  func alert(_ heading: String, _ cause: String) {
    let dialog = Interface(PackageResources.alert_ui)["alert"]
    dialog.set("heading", heading)
    dialog.set("body", cause)
    present(dialog: dialog)
  }

  func edit(file path: String) {
    guard let address = fileAddress(of: path) else { return }
    gtk_show_uri(widget.cast(), address, 0)
  }

  func copy(_ text: String) { gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), text) }
}
