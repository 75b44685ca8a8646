import PeekPopBindings
import PeekPopGLib
import PeekPopGTK
import PeekPopSettingsModel
import PeekPopSystem
import PeekPopText

/// A recipe or a binding, with its switch and the button that edits it.
final class BindingRow {
  /// Nil for a recipe that is not in the file.
  private(set) var binding: Binding?

  private let subtitle: String
  private let parts = Interface(PackageResources.binding_row_ui)
  private var enabled: Toggle?

  var widget: Widget { parts["row"] }

  init(title: String, subtitle: String, toggle: @escaping (Binding?, Bool) -> Void, edit: @escaping (Binding) -> Void) {
    self.subtitle = subtitle
    widget.set("title", title.asMarkup)
    widget.set("subtitle", subtitle.asMarkup)
    parts["edit"].setName(localized("Edit %s", title.printable))
    parts["edit"].on("clicked") { [weak self] _ in self?.binding.map(edit) }
    enabled = Toggle(parts["enabled"]) { [weak self] in toggle(self?.binding, $0) }
  }

  func show(_ binding: Binding?, in list: BindingList) {
    self.binding = binding
    enabled?.show(binding?.isEnabled == true)
    parts["edit"].set("visible", binding != nil)
    widget.set("subtitle", (binding.flatMap(list.whyIdle) ?? subtitle).asMarkup)
  }
}
