import PeekPopModel
import PeekPopText

/// A ready-made binding. The agent carries it out in the way of each desktop, so one file serves them all.
package enum Recipe: String, CaseIterable, Sendable {
  case forceClick = "force-click"
  case lookUp = "look-up"
  case quickLook = "quick-look"
  case middleClick = "middle-click"
  case rightClick = "right-click"
  case sendKey = "send-key"
  case nothing

  package var summary: String {
    switch self {
    case .forceClick: "Preview the word, link, file or app icon that you press on"
    case .lookUp: "Look up the word that you press on, on the web"
    case .quickLook: "Open the file that you press on in GNOME's or Nemo's previewer"
    case .middleClick: "Click the middle button"
    case .rightClick: "Click the right button"
    case .sendKey: "Press a key"
    case .nothing: "Leave an app alone, such as a game"
    }
  }

  /// What the recipe's one argument is called, and its value unless the user gives another.
  package var argument: (name: String, standard: String)? {
    switch self {
    case .lookUp: ("ADDRESS", "https://en.wiktionary.org/w/index.php?search=%s")
    case .sendKey: ("KEYS", "Menu")
    case .forceClick, .quickLook, .middleClick, .rightClick, .nothing: nil
    }
  }

  /// What it cannot do without.
  package var needs: Abilities {
    switch self {
    case .forceClick: [.pointer, .cards]
    case .lookUp, .quickLook: .pointer
    case .middleClick, .rightClick, .sendKey: .input
    case .nothing: []
    }
  }

  /// Whether it starts an app, which may then take the focus.
  package var opensWindow: Bool { self == .forceClick || self == .lookUp }

  /// Keys and buttons wait for the release, since until then the user's own button is down.
  private var keys: [String] {
    switch self {
    case .forceClick: ["on = peek", "take-click = yes"]
    case .lookUp: ["on = peek", "match-target = word", "take-click = yes"]
    case .middleClick, .rightClick: ["on = release", "take-click = yes"]
    case .quickLook, .sendKey: ["on = release"]
    case .nothing: ["on = peek"]
    }
  }

  /// The text for `agent.conf`. The argument of `nothing` is the app that it is for.
  package func section(argument given: String? = nil) throws(RecipeError) -> String {
    let app = self == .nothing ? given : nil
    guard app?.contains(where: { $0.isWhitespace || "#;,]".contains($0) }) != true else {
      throw RecipeError("needs an app's id or a glob, such as org.gnome.Maps or 'steam_app_*'")
    }
    let lines =
      ["[binding \(rawValue)\(app.map { " in " + $0 } ?? "")]", comment] + keys
      + (app.map { ["match-app = " + $0] } ?? [])
    return (lines + ["run = \(try command(argument: app == nil ? given : nil))"]).joined(separator: "\n") + "\n"
  }

  package func command(argument given: String? = nil) throws(RecipeError) -> String {
    guard let value = given ?? argument?.standard else { return "peekpop-agent --do \(rawValue)" }
    try check(value)
    return "peekpop-agent --do \(rawValue) '" + value.flatMap { $0 == "'" ? "'\\''" : String($0) } + "'"
  }

  var comment: String { "# \(summary)." }

  private func check(_ value: String) throws(RecipeError) {
    guard !value.contains(where: \.isNewline) else { throw RecipeError("takes no line break in its argument") }
    if self == .lookUp { _ = try LookUp(template: value) }
    if self == .sendKey { _ = try KeyChord(value) }
  }
}
