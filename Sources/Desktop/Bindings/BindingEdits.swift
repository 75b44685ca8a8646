import PeekPopModel
import PeekPopSystem
import PeekPopText

/// The keys of a binding that a form can change. Any others stay as they are.
package struct BindingDraft: Equatable, Sendable {
  /// Empty for a binding without one. An action's is its title.
  package var name = ""
  /// Nil for an action on cards.
  package var trigger: Trigger? = .peek
  package var command = ""
  package var takesClick = false
  /// Both empty for any.
  package var apps: [String] = []
  package var targets: [String] = []

  package init() {}

  package init(_ binding: Binding) {
    name = binding.title ?? binding.label
    trigger = binding.title == nil ? binding.trigger : nil
    command = binding.command
    takesClick = binding.takesClick
    apps = binding.contextMatch.apps ?? []
    targets = binding.contextMatch.targets?.map(\.rawValue) ?? []
  }

  /// Nil stands for a key that is left out.
  fileprivate var values: [(key: String, value: String?)] {
    [
      ("on", trigger?.rawValue), ("match-app", apps.isEmpty ? nil : apps.joined(separator: " ")),
      ("match-target", targets.isEmpty ? nil : targets.joined(separator: " ")),
      ("take-click", takesClick && trigger != nil ? "yes" : nil), ("run", command),
    ]
  }

  /// What the file's syntax would read as something else.
  fileprivate func check() throws(EditError) {
    guard !([name, command] + apps).joined().contains(where: \.isNewline) else {
      throw EditError(localized("The name and the command must each be one line."))
    }
    guard !name.contains("]") else { throw EditError(localized("The name cannot contain “]”.")) }
    guard trigger != nil || !name.isEmpty else { throw EditError(localized("The name is missing.")) }
    guard command.trimmed.first ?? "#" != "#" else { throw EditError(localized("The command is missing.")) }
    if let app = apps.first(where: { $0.contains { $0.isWhitespace || "#;,".contains($0) } }) {
      throw EditError(localized("An app cannot be matched by the name “%s”.", app))
    }
  }
}

package struct EditError: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }
}

/// The changes that the tools make to `agent.conf`. Each takes bindings that were read from the same text.
extension INIEditor {
  /// Adds a binding, or changes those keys of `binding` in which the draft differs from it.
  package mutating func write(_ draft: BindingDraft, over binding: Binding?) throws(EditError) {
    try draft.check()
    let title = "\(draft.trigger == nil ? "action" : "binding") \(draft.name)".trimmed
    let header = binding?.header ?? append(section: "[\(title)]")
    let old = binding.map(BindingDraft.init)
    if let old, old.name != draft.name {
      setTitle(title, ofSection: header)
      remove("title", fromSection: header)
    }
    for (index, (key, value)) in draft.values.enumerated() where value != old?.values[index].value {
      if let value {
        set(key, to: value.trimmed, inSection: header, isVerbatim: key == "run")
      } else {
        remove(key, fromSection: header)
      }
    }
  }

  /// The user's comments in it stay.
  package mutating func remove(_ binding: Binding) {
    removeSection(binding.header) { $0 != binding.recipe?.comment }
  }

  package mutating func set(_ binding: Binding, isEnabled: Bool) {
    if isEnabled {
      remove("enabled", fromSection: binding.header)
    } else {
      set("enabled", to: "no", inSection: binding.header)
    }
  }

  package mutating func set(_ setting: LinkSetting, to isOn: Bool) {
    let sections = parsed.sections.filter { $0.name == "links" }.compactMap(\.place.line)
    set(setting.rawValue, to: isOn ? "yes" : "no", inSection: sections.last ?? append(section: "[links]"))
  }

  /// Switches a recipe for all apps. A section that the user has changed is never removed, only switched off.
  package mutating func set(_ recipe: Recipe, isEnabled: Bool, among bindings: [Binding]) throws(RecipeError) {
    let section = try recipe.section()
    guard let binding = bindings.main(of: recipe) else {
      if isEnabled { append(section: section) }
      return
    }
    if !isEnabled && text(ofSection: binding.header) == section {
      removeSection(binding.header)
    } else {
      set(binding, isEnabled: isEnabled)
    }
  }
}

extension [Binding] {
  /// The first that has the recipe for all apps.
  package func main(of recipe: Recipe) -> Binding? { first { $0.recipe == recipe && $0.contextMatch.apps == nil } }
}
