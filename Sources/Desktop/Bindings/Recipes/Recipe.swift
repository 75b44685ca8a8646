import PeekPopText

/// A ready-made binding. Its command calls back into the agent, so one file serves every desktop.
package enum Recipe: String, CaseIterable, Sendable {
  case forceClick = "force-click"
  case lookUp = "look-up"
  case quickLook = "quick-look"
  case middleClick = "middle-click"
  case rightClick = "right-click"
  case sendKey = "send-key"

  package var summary: String {
    switch self {
    case .forceClick: "Preview the word, link, file or app icon that you press on"
    case .lookUp: "Look up the word that you press on, on the web"
    case .quickLook: "Open the file that you press on in GNOME's or Nemo's previewer"
    case .middleClick: "Click the middle button"
    case .rightClick: "Click the right button"
    case .sendKey: "Press a key"
    }
  }

  /// What the recipe's one argument is called, and its value unless the user gives another.
  package var argument: (name: String, standard: String)? {
    switch self {
    case .lookUp: ("ADDRESS", "https://en.wiktionary.org/w/index.php?search=%s")
    case .sendKey: ("KEYS", "Menu")
    case .forceClick, .quickLook, .middleClick, .rightClick: nil
    }
  }

  var needsTarget: Bool { self == .forceClick || self == .lookUp || self == .quickLook }

  /// Keys and buttons wait for the release, since until then the user's own button is down.
  private var keys: [String] {
    switch self {
    case .forceClick: ["on = peek", "take-click = yes"]
    case .lookUp: ["on = peek", "match-target = word", "take-click = yes"]
    case .middleClick, .rightClick: ["on = release", "take-click = yes"]
    case .quickLook, .sendKey: ["on = release"]
    }
  }

  /// The text for `agent.conf`.
  package func section(argument given: String? = nil) throws(RecipeError) -> String {
    (["[binding \(rawValue)]", comment] + keys + ["run = \(try command(argument: given))"]).joined(separator: "\n")
      + "\n"
  }

  package func command(argument given: String? = nil) throws(RecipeError) -> String {
    guard let value = given ?? argument?.standard else { return "peekpop-agent --do \(rawValue)" }
    try check(value)
    return "peekpop-agent --do \(rawValue) '" + value.flatMap { $0 == "'" ? "'\\''" : String($0) } + "'"
  }

  /// The argument for which `command(argument:)` gives this command, if there is one.
  package func argument(in command: String) -> String? {
    let quoted = command.drop { $0 != "'" }.dropFirst().dropLast()
    let value = quoted.split(separator: "'\\''", omittingEmptySubsequences: false).joined(separator: "'")
    return (try? self.command(argument: value)) == command ? value : nil
  }

  var comment: String { "# \(summary)." }

  private func check(_ value: String) throws(RecipeError) {
    guard !value.contains(where: \.isNewline) else { throw RecipeError("takes no line break in its argument") }
    if self == .lookUp { _ = try LookUp(template: value) }
    if self == .sendKey { _ = try KeyChord(value) }
  }
}

extension Binding {
  /// The recipe that the command calls, whatever the user has named the binding.
  package var recipe: Recipe? {
    let words = command.split(maxSplits: 3, whereSeparator: \.isWhitespace)
    guard words.count >= 3, words[0].hasSuffix("peekpop-agent"), words[1] == "--do" else { return nil }
    return Recipe(rawValue: String(words[2]))
  }
}

/// Why a recipe cannot do its job. It completes a sentence that starts with the recipe's name.
package struct RecipeError: Error, Equatable, CustomStringConvertible {
  package static let noDesktop = RecipeError("needs a desktop, but neither WAYLAND_DISPLAY nor DISPLAY is set")
  package static let noShell = RecipeError(
    "needs peekpop's GNOME Shell extension or KWin script, and neither is running; 'peekpopctl doctor' tells why")

  package let description: String

  package init(_ description: String) { self.description = description }
}
