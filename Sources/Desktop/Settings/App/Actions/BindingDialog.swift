import CAdwaita
import PeekPopBackends
import PeekPopBindings
import PeekPopGLib
import PeekPopGTK
import PeekPopModel
import PeekPopSettingsModel
import PeekPopSystem
import PeekPopText

/// The form for one binding. It lives until its window closes.
final class BindingDialog {
  private let parts = Interface(PackageResources.binding_ui)
  /// Nil stands for apps that are typed in.
  private let apps: Choice<[String]?>
  private let targets: Choice<[String]>
  /// Nil stands for a command.
  private let recipe: Choice<Recipe?>
  /// Nil stands for an action on cards.
  private let trigger: Choice<Trigger?>
  private var keepAlive: BindingDialog?

  var widget: Widget { parts["dialog"] }

  /// - Parameter original: Nil for a new binding.
  init(
    editing original: BindingDraft?, save: @escaping (BindingDraft) throws -> Void, remove: @escaping () throws -> Void
  ) {
    let draft = original ?? BindingDraft()
    let installed = DesktopEntries.apps().map { (title: $0.name.printable, value: Optional([$0.id])) }
    var kinds = [
      (localized("Anything"), []), (localized("A word"), ["word"]), (localized("A link"), ["link"]),
      (localized("A file"), ["file"]),
    ]
    if draft.targets.count > 1 { kinds.append((draft.targets.joined(separator: ", "), draft.targets)) }
    apps = Choice(parts["app"], among: [(localized("All Apps"), [])] + installed + [(localized("Other…"), nil)])
    targets = Choice(parts["target"], among: kinds)
    recipe = Choice(
      parts["recipe"], among: Recipe.allCases.map { ($0.title, $0) } + [(localized("Run a Command"), nil)])
    // An action and a binding have other keys, so one does not become the other.
    let moments: [(title: String, value: Trigger?)] =
      Trigger.allCases.map { ($0.title, $0) } + [(Trigger.titleOfAction, nil)]
    trigger = Choice(
      parts["trigger"], among: moments.filter { original == nil || ($0.value == nil) == (draft.trigger == nil) })
    apps.allowSearching()
    let variables = CommandTrial.samples.map { "\"$\($0.0)\"" }.joined(separator: "  ")
    parts["variables"].show(localized("A command can use these variables: %s", variables))
    fill(with: draft)
    widget.set("title", original == nil ? localized("New Action") : localized("Edit Action"))
    parts["removal"].set("visible", original != nil)
    gtk_widget_grab_focus(parts["name"])

    keepAlive = self
    widget.on("unmap") { [weak self] _ in self?.keepAlive = nil }
    apps.row.on("notify::selected") { [weak self] _ in self?.showWhatApplies() }
    recipe.row.on("notify::selected") { [weak self] _ in self?.followRecipe() }
    trigger.row.on("notify::selected") { [weak self] _ in self?.showWhatApplies() }
    parts["try"].on("clicked") { [weak self] _ in self?.tryCommand() }
    parts["save"].on("clicked") { [weak self] _ in self?.finish { try save($0.draft()) } }
    parts["remove"].on("clicked") { [weak self] _ in self?.finish { _ in try remove() } }
  }

  private func fill(with draft: BindingDraft) {
    parts["name"].set("text", draft.name)
    parts["other-apps"].set("text", draft.apps.joined(separator: " "))
    parts["command"].set("text", draft.command)
    parts["argument"].set("text", draft.recipe?.argument ?? "")
    parts["take-click"].set("active", draft.takesClick)
    apps.value = draft.apps
    targets.value = draft.targets
    recipe.value = draft.recipe?.recipe
    trigger.value = draft.trigger
    showWhatApplies()
  }

  private func draft() throws -> BindingDraft {
    var draft = BindingDraft()
    draft.name = parts["name"].text("text").trimmed
    draft.apps = apps.value ?? parts["other-apps"].text("text").split { $0.isWhitespace || $0 == "," }.map(String.init)
    draft.targets = targets.value
    draft.trigger = trigger.value
    draft.takesClick = parts["take-click"].flag("active")
    draft.command = parts["command"].text("text").trimmed
    guard let recipe = recipe.value, draft.trigger != nil else { return draft }
    do {
      draft.command = try recipe.command(argument: recipe.argument.map { _ in parts["argument"].text("text").trimmed })
    } catch {
      throw EditError("\(recipe.title) \(error)")
    }
    return draft
  }

  /// Each recipe has the moment at which it works.
  private func followRecipe() {
    if let chosen = recipe.value, let usual = try? BindingDraft(chosen) {
      trigger.value = usual.trigger
      parts["take-click"].set("active", usual.takesClick)
      parts["argument"].set("text", chosen.argument?.standard ?? "")
      if !usual.targets.isEmpty { targets.value = usual.targets }
    }
    showWhatApplies()
  }

  private func showWhatApplies() {
    parts["other-apps"].set("visible", apps.value == nil)
    for name in ["command", "help"] { parts[name].set("visible", recipe.value == nil || trigger.value == nil) }
    for name in ["recipe", "click"] { parts[name].set("visible", trigger.value != nil) }
    parts["argument"].set("visible", recipe.value?.argumentTitle != nil && trigger.value != nil)
    parts["argument"].set("title", recipe.value?.argumentTitle?.asMarkup ?? "")
    trigger.row.set("visible", recipe.value?.hasMoment != false)
    parts["take-click"].set("sensitive", recipe.value != .nothing)
  }

  private func tryCommand() {
    let show = { [weak self] (text: String) in
      self?.parts["outcome"].show(text)
      self?.parts["outcome"].set("visible", true)
    }
    do { try CommandTrial.run(parts["command"].text("text")) { show($0) } } catch { show("\(error)".printable) }
  }

  /// What was typed stays for another try if it fails.
  private func finish(_ work: (BindingDialog) throws -> Void) {
    do {
      try work(self)
      gtk_window_close(widget.cast())
    } catch {
      parts["error"].show("\(error)".printableLines)
      parts["errors"].set("visible", true)
    }
  }
}
