import CAdwaita
import PeekPopBackends
import PeekPopBindings
import PeekPopGLib
import PeekPopGTK
import PeekPopPreferences
import PeekPopSettingsModel
import PeekPopSystem
import PeekPopText

/// The second page: what a force click does. `agent.conf` is the only state, so it is read again after every change.
final class ActionsPage {
  private let interface: Interface
  private unowned let window: SettingsWindow
  private let watcher: PathWatcher
  private let faults: BannerList
  private var recipeRows: [Recipe: BindingRow] = [:]
  private var linkSwitches: [LinkSetting: Toggle] = [:]
  private var groups: [Widget] = []
  private var rows: [BindingRow] = []

  init(_ interface: Interface, in window: SettingsWindow) throws(SystemError) {
    self.interface = interface
    self.window = window
    faults = BannerList(interface["faults"])
    watcher = try PathWatcher(paths: AgentConfiguration.searchPaths(), log: Log(program: "peekpop-settings"))
    watcher.onChange = { [unowned self] in reload() }
    // Doing nothing is for one app, so it has no switch for all.
    for recipe in Recipe.allCases where recipe != .nothing {
      recipeRows[recipe] = addRow(recipe.title, recipe.explanation, to: interface["recipes"]) {
        [unowned self] _, isOn in
        attempt { try change { editor, file in try editor.set(recipe, isEnabled: isOn, among: file.bindings) } }
      }
    }
    for setting in LinkSetting.allCases {
      linkSwitches[setting] = Toggle(interface[setting.rawValue]) { [unowned self] isOn in
        attempt { try change { editor, _ in editor.set(setting, to: isOn) } }
      }
    }
    interface["add"].on("clicked") { [unowned self] _ in edit(nil) }
    reload()
  }

  private func reload() {
    watcher.renew()
    window.checkAgain()
    var isSound = true
    do {
      let file = try BindingsFile()
      show(BindingList(file.bindings))
      linkSwitches[.showPages]?.show(file.configuration.fetchesPages)
      linkSwitches[.allowLocal]?.show(file.configuration.fetchesLocalPages)
      faults.show([])
    } catch {
      isSound = false
      let fault = (error as? Faults)?.all.first
      let open: Banner.Button? = fault.map { fault in
        (localized("Open File"), { [window] in window.edit(file: fault.place.file) })
      }
      let text = localized("Actions cannot be changed until this is mended: %s", fault?.description ?? "\(error)")
      faults.show([Banner(text, isProblem: true, button: open)])
    }
    for group in [interface["recipes"], interface["links"], interface["own"]] + groups {
      group.set("sensitive", isSound)
    }
  }

  private func show(_ list: BindingList) {
    for (recipe, row) in recipeRows { row.show(list.binding(of: recipe), in: list) }
    let bindings = list.groups.flatMap(\.bindings)
    // Making the rows again would take the keyboard's focus away.
    if bindings.map(BindingDraft.init) != rows.compactMap(\.binding).map(BindingDraft.init) { layOut(list.groups) }
    for (row, binding) in zip(rows, bindings) { row.show(binding, in: list) }
  }

  private func layOut(_ lists: [BindingList.Group]) {
    let page: UnsafeMutablePointer<AdwPreferencesPage> = interface["actions"].cast()
    let installed = DesktopEntries.apps()
    for group in groups { adw_preferences_page_remove(page, group.cast()) }
    rows = []
    groups = lists.map { list in
      let group: Widget = adw_preferences_group_new()
      let names = list.apps.map { id in installed.first { $0.id.lowercased() == id.lowercased() }?.name ?? id }
      group.set("title", (names.isEmpty ? localized("All Apps") : names.joined(separator: ", ")).asMarkup)
      rows += list.bindings.map(BindingDraft.init).map { draft in
        let title = draft.name.isEmpty ? draft.recipe?.recipe.title ?? localized("Command") : draft.name
        return addRow(title, draft.summary, to: group) { [unowned self] binding, isOn in
          attempt { try change(binding) { editor, current in editor.set(current, isEnabled: isOn) } }
        }
      }
      adw_preferences_page_add(page, group.cast())
      return group
    }
  }

  private func addRow(_ title: String, _ subtitle: String, to group: Widget, toggle: @escaping (Binding?, Bool) -> Void)
    -> BindingRow
  {
    let row = BindingRow(title: title, subtitle: subtitle, toggle: toggle) { [unowned self] in edit($0) }
    adw_preferences_group_add(group.cast(), row.widget)
    return row
  }

  private func edit(_ binding: Binding?) {
    let dialog = BindingDialog(editing: binding.map(BindingDraft.init)) { [unowned self] draft in
      guard binding != nil else { return try change { editor, _ in try editor.write(draft, over: nil) } }
      try change(binding) { editor, current in try editor.write(draft, over: current) }
    } remove: { [unowned self] in
      try remove(binding)
    }
    window.present(dialog: dialog.widget)
  }

  private func remove(_ binding: Binding?) throws {
    let before = try BindingsFile().editor
    try change(binding) { editor, current in editor.remove(current) }
    let after = try BindingsFile().editor.bytes
    window.notify(localized("Action removed")) { [unowned self] in
      attempt {
        try change { editor, _ in
          guard editor.bytes == after else { throw EditError(localized("The file has been changed since.")) }
          editor = before
        }
      }
    }
  }

  private func change(_ binding: Binding?, _ edit: (inout INIEditor, _ current: Binding) throws -> Void) throws {
    guard let binding else { return }
    try change { editor, file in try edit(&editor, BindingList(file.bindings).current(binding)) }
  }

  private func change(_ edit: (inout INIEditor, BindingsFile) throws -> Void) throws {
    defer { reload() }
    try BindingsFile.edit { file in try file.save { try edit(&$0, file) } }
  }

  private func attempt(_ work: () throws -> Void) {
    do { try work() } catch { window.alert(localized("The Change Was Not Saved"), "\(error)") }
  }
}
