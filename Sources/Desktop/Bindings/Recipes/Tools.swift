/// Something that recipes leave to other programs.
private enum Job {
  case click, pressKeys

  /// The programs that can do it, the best first.
  func programs(on desktop: Desktop) -> [String] {
    switch (self, desktop) {
    case (.click, .x11), (.pressKeys, .x11): ["xdotool"]
    case (.click, .wayland): ["wlrctl", "ydotool"]
    case (.pressKeys, .wayland): ["wtype", "ydotool"]
    case (.click, .waylandWithoutVirtualInput), (.pressKeys, .waylandWithoutVirtualInput): ["ydotool"]
    }
  }
}

/// The command lines that send keys and buttons where the desktop has no part of ours.
package struct Tools {
  private let desktop: Desktop
  private let isInstalled: (String) -> Bool

  package init(on desktop: Desktop, isInstalled: @escaping (String) -> Bool = { PeekPopBindings.isInstalled($0) }) {
    self.desktop = desktop
    self.isInstalled = isInstalled
  }

  /// What keeps the recipe from sending its key or button.
  package func obstacle(to recipe: Recipe) -> RecipeError? {
    let jobs: [Recipe: Job] = [.middleClick: .click, .rightClick: .click, .sendKey: .pressKeys]
    do { _ = try jobs[recipe].map(program) } catch { return error }
    return nil
  }

  package func click(_ button: SyntheticInput.Button) throws(RecipeError) -> [String] {
    switch try program(for: .click) {
    case "xdotool": ["xdotool", "click", "\(button.rawValue)"]
    case "wlrctl": ["wlrctl", "pointer", "click", button == .middle ? "middle" : "right"]
    default: ["ydotool", "click", button == .middle ? "0xC2" : "0xC1"]
    }
  }

  package func press(_ chord: KeyChord) throws(RecipeError) -> [String] {
    switch try program(for: .pressKeys) {
    case "xdotool": ["xdotool", "key", "--clearmodifiers", chord.xdotoolArgument]
    case "wtype": ["wtype"] + chord.wtypeArguments
    default: try ["ydotool", "key"] + chord.ydotoolArguments()
    }
  }

  private func program(for job: Job) throws(RecipeError) -> String {
    let programs = job.programs(on: desktop)
    if let program = programs.first(where: isInstalled) { return program }
    let names = programs.map { $0 == "ydotool" ? "ydotool (1.0 or later)" : $0 }.joined(separator: " or ")
    let plugin = desktop == .waylandWithoutVirtualInput ? "; 'peekpopctl setup' makes it needless" : ""
    throw RecipeError("needs \(names) on \(desktop == .x11 ? "X11" : "Wayland"), which is not installed\(plugin)")
  }
}
