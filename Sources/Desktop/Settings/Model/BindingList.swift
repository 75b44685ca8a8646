import PeekPopBindings
import PeekPopSystem

/// The bindings of `agent.conf` as the app lays them out: a switch for each recipe, and all others by app.
package struct BindingList {
  package struct Group {
    /// Empty for all apps.
    package let apps: [String]
    package let bindings: [Binding]
  }

  private let bindings: [Binding]

  package init(_ bindings: [Binding]) { self.bindings = bindings }

  /// The one that a recipe's switch stands for.
  package func binding(of recipe: Recipe) -> Binding? { bindings.main(of: recipe) }

  /// Those for all apps come first, and the rest in the order of the file.
  package var groups: [Group] {
    let listed = bindings.filter { $0.recipe == .nothing || $0.recipe.flatMap(binding(of:)) != $0 }
    var appLists: [[String]] = [[]]
    for apps in listed.map({ BindingDraft($0).apps }) where !appLists.contains(apps) { appLists.append(apps) }
    return appLists.map { apps in Group(apps: apps, bindings: listed.filter { BindingDraft($0).apps == apps }) }
      .filter { !$0.bindings.isEmpty }
  }

  /// For a binding that is switched on and still never acts.
  package func whyIdle(_ binding: Binding) -> String? {
    guard binding.isEnabled, binding.title == nil, let winner = bindings.overriding(binding) else { return nil }
    return localized("Has no effect, as “%s” takes the same presses", winner.recipe?.title ?? winner.name)
  }

  /// Finds a binding that was read earlier. Someone may have edited the file since, and moved or changed it.
  package func current(_ earlier: Binding) throws(EditError) -> Binding {
    if bindings.contains(earlier) { return earlier }
    let alike = bindings.filter { BindingDraft($0) == BindingDraft(earlier) }
    guard alike.count == 1 else { throw EditError(localized("This action has been changed outside the app.")) }
    return alike[0]
  }
}

extension BindingDraft {
  /// Nil for a command that is more than a recipe.
  package var recipe: (recipe: Recipe, argument: String?)? {
    guard let call = RecipeCall(parsing: command), call.isWholeLine else { return nil }
    return (call.recipe, call.argument ?? call.recipe.argument?.standard)
  }

  package var summary: String {
    guard let trigger else { return "\(Trigger.titleOfAction) · \(command)" }
    guard let (recipe, argument) = recipe else { return "\(trigger.title) · \(command)" }
    return [recipe.hasMoment ? trigger.title : nil, recipe.title, argument].compactMap { $0 }
      .joined(separator: " · ")
  }

  /// With the keys that the recipe comes with.
  package init(_ recipe: Recipe) throws {
    self.init(try AgentConfiguration(Array(recipe.section().utf8), file: recipe.rawValue).bindings[0])
  }
}
