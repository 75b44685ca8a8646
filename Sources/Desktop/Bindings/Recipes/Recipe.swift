import PeekPopText

/// A ready-made binding. Its command calls back into the agent, so one file serves both X11 and Wayland.
package enum Recipe: String, CaseIterable, Sendable {
  case lookUp = "look-up"
  case quickLook = "quick-look"
  case middleClick = "middle-click"
  case sendKey = "send-key"

  package var summary: String {
    switch self {
    case .lookUp: "Look up the selected text on the web"
    case .quickLook: "Preview the selected file in GNOME Files or Nemo"
    case .middleClick: "Click the middle button"
    case .sendKey: "Press a key"
    }
  }

  /// What the recipe's one argument is called, and its value unless the user gives another.
  package var argument: (name: String, standard: String)? {
    switch self {
    case .lookUp: ("ADDRESS", "https://en.wiktionary.org/w/index.php?search=%s")
    case .sendKey: ("KEYS", "Menu")
    case .quickLook, .middleClick: nil
    }
  }

  /// GTK clears the selection on release. Keys and buttons wait for it, as the app still holds the ordinary click.
  package var trigger: Trigger { self == .lookUp ? .peek : .release }

  var jobs: [Job] {
    switch self {
    case .lookUp: [.readSelection, .openAddress]
    case .middleClick: [.click]
    case .quickLook, .sendKey: [.pressKeys]
    }
  }

  /// The text for `agent.conf`.
  package func section(argument given: String? = nil) throws(RecipeError) -> String {
    let value = given ?? argument?.standard
    if let value { try check(value) }
    let quotedValue = value.map { " '" + $0.flatMap { $0 == "'" ? "'\\''" : String($0) } + "'" } ?? ""
    return """
      [binding \(rawValue)]
      # \(summary).
      on = \(trigger.rawValue)
      run = peekpop-agent --do \(rawValue)\(quotedValue)

      """
  }

  private func check(_ value: String) throws(RecipeError) {
    guard !value.contains(where: \.isNewline) else { throw RecipeError("takes no line break in its argument") }
    if self == .lookUp { _ = try LookUp(template: value) }
    if self == .sendKey { _ = try KeyChord(value) }
  }
}

extension Binding {
  /// The recipe that the command calls, whatever the user has named the binding.
  package var recipe: Recipe? {
    let words = command.split(whereSeparator: \.isWhitespace)
    guard words.count >= 3, words[0].hasSuffix("peekpop-agent"), words[1] == "--do" else { return nil }
    return Recipe(rawValue: String(words[2]))
  }
}

extension AgentConfiguration {
  /// What keeps the recipes among the bindings from working. `tools` is nil outside a graphical session.
  package func warnings(tools: Tools? = Desktop.current().map { Tools(on: $0) }) -> [Fault] {
    bindings.flatMap { binding -> [Fault] in
      guard let recipe = binding.recipe else { return [] }
      let causes = tools?.missing(for: recipe) ?? ["\(recipe.rawValue) \(RecipeError.noDesktop)"]
      return causes.map { Fault($0, at: binding.place) }
    }
  }
}

extension RecipeError {
  package static let noDesktop = RecipeError("needs a desktop, but neither WAYLAND_DISPLAY nor DISPLAY is set")
}
