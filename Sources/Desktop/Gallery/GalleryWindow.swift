import CAdwaita
import CGTK
import PeekPopGTK
import PeekPopKit

/// The window, and the one way to get anywhere in it: clicks, pops and quick actions all end in `open`.
final class GalleryWindow {
  private static let title = "PeekPop Gallery"

  private let window: Widget
  private let pages: Widget = adw_view_stack_new()
  private let levels: Widget = gtk_stack_new()
  private let back = Widget.button(.icon("go-previous-symbolic", pixels: 16), label: "Back")
  private let status: StatusBar
  private let trace: Trace
  private var detail: Widget?
  /// What had the focus before the detail opened.
  private var lastFocus: Widget?

  init(_ application: UnsafeMutablePointer<GtkApplication>, router: PressRouter, signIn: SignIn, trace: Trace) {
    window = adw_application_window_new(application)
    status = StatusBar(router: router, trace: trace)
    self.trace = trace
    addStyleSheet()
    let context = PageContext(router: router, trace: trace, open: open, notify: notify)
    for page in Place.Page.allCases {
      let content =
        switch page {
        case .feed: FeedPage(context).widget
        case .pan: PanPage(context).widget
        case .force: forcePage(context)
        case .apps: LauncherPage(context, signIn: signIn).widget
        }
      adw_view_stack_add_titled_with_icon(pages.opaque, content.scrolling(), page.rawValue, page.title, page.icon)
    }
    gtk_stack_add_child(levels.opaque, pages)
    pages.on("notify::visible-child") { [self] _ in closeDetail() }
    back.on("clicked") { [self] _ in closeDetail() }
    addShortcuts()
    if trace.isOn { traceButtons() }
    adw_application_window_set_content(window.cast(), .column(headerBar(), levels.expanding(), status.widget))
    gtk_window_set_default_size(window.cast(), 900, 680)
    gtk_window_set_icon_name(window.cast(), Application.id)
    closeDetail()
  }

  func present() { gtk_window_present(window.cast()) }

  func notify(_ text: String) { status.notify(text) }

  func open(_ place: Place) {
    closeDetail()
    switch place {
    case .page(let page): adw_view_stack_set_visible_child_name(pages.opaque, page.rawValue)
    case .photo(let photo): show(detailPage(of: photo), title: photo.title)
    case .account(let account): show(detailPage(of: account), title: account.name)
    }
    trace("open \(place.name)")
  }

  private func show(_ page: Widget, title: String) {
    detail = page
    // Remember the focus only if it is in a page, since other widgets may be gone when the detail closes.
    lastFocus = gtk_root_get_focus(window.opaque).flatMap { gtk_widget_is_ancestor($0, pages) != 0 ? $0 : nil }
    gtk_stack_add_child(levels.opaque, page)
    gtk_stack_set_visible_child(levels.opaque, page)
    gtk_window_set_title(window.cast(), title)
    back.isVisible = true
    gtk_widget_grab_focus(back)
  }

  private func closeDetail() {
    gtk_stack_set_visible_child(levels.opaque, pages)
    if let detail { gtk_stack_remove(levels.opaque, detail) }
    if let lastFocus, gtk_widget_get_mapped(lastFocus) != 0 { gtk_widget_grab_focus(lastFocus) }
    detail = nil
    lastFocus = nil
    gtk_window_set_title(window.cast(), Self.title)
    back.isVisible = false
  }

  private func headerBar() -> Widget {
    let bar: Widget = adw_header_bar_new()
    let switcher: Widget = adw_view_switcher_new()
    adw_view_switcher_set_policy(switcher.opaque, ADW_VIEW_SWITCHER_POLICY_WIDE)
    adw_view_switcher_set_stack(switcher.opaque, pages.opaque)
    adw_header_bar_set_title_widget(bar.opaque, switcher)
    adw_header_bar_pack_start(bar.opaque, back)
    return bar
  }

  /// A press that never peeks has often not reached the window.
  private func traceButtons() {
    window.add(gtk_event_controller_legacy_new(), phase: GTK_PHASE_CAPTURE).on("event") { [trace] in
      let type = gdk_event_get_event_type($0.pointer(0))
      guard type == GDK_BUTTON_PRESS || type == GDK_BUTTON_RELEASE else { return }
      // Printed later, so that it follows the lines of whatever the event causes.
      runLater { trace(type == GDK_BUTTON_PRESS ? "button down" : "button up") }
    }
  }

  private func addShortcuts() {
    let quit = gtk_shortcut_new(gtk_shortcut_trigger_parse_string("<Control>q"), gtk_named_action_new("window.close"))
    gtk_shortcut_controller_add_shortcut(window.add(gtk_shortcut_controller_new()), quit)
    window.add(gtk_event_controller_key_new()).answer("key-pressed") { [self] arguments in
      guard arguments.unsigned(0) == GDK_KEY_Escape, detail != nil else { return false }
      closeDetail()
      return true
    }
  }
}
