import CAdwaita
import PeekPopDictionaries
import PeekPopGLib
import PeekPopGTK
import PeekPopSystem
import PeekPopText
import PeekPopUnicode

/// The third page: the dictionaries in their order, and a way to add one.
final class DictionariesPage {
  private let group: Widget
  private unowned let window: SettingsWindow
  private var rows: [Widget] = []
  private var listings: [Shelf.Listing]?

  init(_ interface: Interface, in window: SettingsWindow) {
    group = interface["shelf"]
    self.window = window
    interface["dictionaries"].on("map") { [unowned self] _ in change {} }
    interface["add-dictionary"].on("clicked") { [unowned self] _ in chooseFile() }
  }

  /// Makes a change in the background, and shows the list as it is then.
  private func change(_ edit: @escaping () throws -> Void) {
    BackgroundTask.start(in: Lane.dictionaries, edit) { [window] in
      if case .failure(let error) = $0 { window.alert(localized("The Change Was Not Saved"), "\(error)") }
    }
    BackgroundTask.start(in: Lane.dictionaries, { Shelf().listings() }, then: { [self] in show((try? $0.get()) ?? []) })
  }

  private func show(_ listings: [Shelf.Listing]) {
    guard listings != self.listings else { return }
    self.listings = listings
    for row in rows { adw_preferences_group_remove(group.cast(), row) }
    rows = listings.indices.map { row(for: $0, in: listings) }
    if rows.isEmpty {
      rows = [row(title: localized("No dictionary is installed, so words have no definitions."), subtitle: "")]
    }
    for row in rows { adw_preferences_group_add(group.cast(), row) }
  }

  private func row(for index: Int, in listings: [Shelf.Listing]) -> Widget {
    let listing = listings[index]
    if let damage = listing.damage {
      return row(title: listing.title, subtitle: localized("It cannot be used: %s.", damage))
    }
    let language = listing.language.flatMap { ICU.shared?.name(ofLanguage: $0, in: readersLanguage) }
    let size = localizedPlural("%s headword", "%s headwords", count: listing.headwords)
    let row = row(title: listing.title, subtitle: [language, size].compactMap { $0 }.joined(separator: " · "))
    guard index > 0 else { return row }
    let button: Widget = gtk_button_new_from_icon_name("go-up-symbolic")
    button.setName(localized("Move Up %s", listing.title))
    button.set(style: "flat", true)
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER)
    button.on("clicked") { [unowned self] _ in
      var order = listings.map(\.file)
      order.swapAt(index, index - 1)
      change { try Shelf.save(order: order) }
    }
    adw_action_row_add_suffix(row.cast(), button)
    return row
  }

  private func row(title: String, subtitle: String) -> Widget {
    let row: Widget = adw_action_row_new()
    row.set("title", title.asMarkup)
    row.set("subtitle", subtitle.asMarkup)
    return row
  }

  private func chooseFile() {
    let parent = gtk_widget_get_root(group)
    guard
      let chooser = gtk_file_chooser_native_new(
        localized("Add a Dictionary"), parent?.cast(), GTK_FILE_CHOOSER_ACTION_OPEN, nil, nil)
    else { return }
    let filter = gtk_file_filter_new()
    gtk_file_filter_set_name(filter, "dictd, StarDict, MDict, Yomitan")
    for ending in Shelf.endings { gtk_file_filter_add_pattern(filter, "*" + ending) }
    gtk_file_chooser_add_filter(chooser, filter)
    g_object_unref(filter?.raw)
    chooser.on("response") { [unowned self] arguments in
      defer { g_object_unref(chooser.raw) }
      guard arguments.integer(0) == GTK_RESPONSE_ACCEPT.rawValue, let file = gtk_file_chooser_get_file(chooser) else {
        return
      }
      defer { g_object_unref(file.raw) }
      if let path = String(taking: g_file_get_path(file)) { change { try Shelf.add(path) } }
    }
    gtk_native_dialog_show(chooser.cast())
  }
}
