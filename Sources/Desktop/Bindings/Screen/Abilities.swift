import PeekPopSystem

/// What the agent can learn and do on one desktop.
package struct Abilities {
  private let desktop: Desktop?
  private let hasShell: Bool
  private let isSway: Bool
  private let isInstalled: (String) -> Bool

  /// - Parameters:
  ///   - hasShell: Whether our extension or script runs.
  ///   - variable: The agent's environment.
  package init(
    hasShell: Bool, variable: @escaping (String) -> String? = environment
  ) {
    desktop = Desktop.current(variable: variable)
    self.hasShell = hasShell
    isSway = variable("SWAYSOCK") != nil
    isInstalled = { PeekPopBindings.isInstalled($0, searchPath: variable("PATH")) }
  }

  package var knowsPointer: Bool { hasShell || desktop == .x11 }

  package var canTakeClick: Bool { hasShell }

  /// Why a binding cannot work here.
  package func obstacle(to binding: Binding) -> String? {
    if let recipe = binding.recipe, let error = obstacle(to: recipe) { return "\(recipe.rawValue) \(error)" }
    let match = binding.contextMatch
    let keys = [
      ("match-app", match.apps != nil && !(knowsPointer || isSway)),
      ("match-target", match.targets != nil && !knowsPointer),
      ("match-modifiers", match.modifiers != nil && !knowsPointer),
    ]
    return keys.first(where: \.1).map { key, _ in "\(key) never matches, as this desktop does not tell the agent" }
  }

  private func obstacle(to recipe: Recipe) -> RecipeError? {
    guard !hasShell else { return nil }
    guard let desktop else { return .noDesktop }
    if recipe == .forceClick || (recipe.needsTarget && !knowsPointer) { return .noShell }
    return Tools(on: desktop, isInstalled: isInstalled).obstacle(to: recipe)
  }
}

extension AgentConfiguration {
  package var needsModifiers: Bool { bindings.contains { $0.contextMatch.modifiers != nil } }
  package var needsTargets: Bool { bindings.contains(where: \.needsTarget) }
}
