/// Why a recipe cannot do its job.
package struct RecipeError: Error, Equatable, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }
}

/// Something that recipes leave to other programs.
enum Job {
  case readSelection, openAddress, click, pressKeys

  /// The programs that can do it, the best first.
  func programs(on desktop: Desktop) -> [String] {
    switch (self, desktop) {
    case (.openAddress, _): ["xdg-open", "gio"]
    case (.readSelection, .x11): ["xclip", "xsel"]
    case (.readSelection, _): ["wl-paste"]
    case (.click, .x11), (.pressKeys, .x11): ["xdotool"]
    case (.click, .wayland): ["wlrctl", "ydotool"]
    case (.pressKeys, .wayland): ["wtype", "ydotool"]
    case (.click, .waylandWithoutVirtualInput), (.pressKeys, .waylandWithoutVirtualInput): ["ydotool"]
    }
  }
}

/// The command lines that recipes run on one desktop. None of them goes through a shell.
package struct Tools {
  private static let installHints = [
    "xdg-open": "xdg-open (from xdg-utils)", "wl-paste": "wl-paste (from wl-clipboard)",
    "ydotool": "ydotool (1.0 or later)",
  ]

  private let desktop: Desktop
  private let isInstalled: (String) -> Bool

  package init(on desktop: Desktop, isInstalled: @escaping (String) -> Bool = PeekPopBindings.isInstalled) {
    self.desktop = desktop
    self.isInstalled = isInstalled
  }

  /// One sentence for each program that the recipe lacks.
  package func missing(for recipe: Recipe) -> [String] {
    recipe.jobs.compactMap { job in
      do throws(RecipeError) { _ = try program(for: job) } catch { return "\(recipe.rawValue) \(error)" }
      return nil
    }
  }

  package func readSelection() throws(RecipeError) -> [String] {
    switch try program(for: .readSelection) {
    case "xclip": ["xclip", "-out", "-selection", "primary"]
    case "xsel": ["xsel", "--output", "--primary"]
    default: ["wl-paste", "--primary", "--no-newline", "--type", "text"]
    }
  }

  package func open(_ address: String) throws(RecipeError) -> [String] {
    try program(for: .openAddress) == "gio" ? ["gio", "open", address] : ["xdg-open", address]
  }

  package func middleClick() throws(RecipeError) -> [String] {
    switch try program(for: .click) {
    case "xdotool": ["xdotool", "click", "2"]
    case "wlrctl": ["wlrctl", "pointer", "click", "middle"]
    default: ["ydotool", "click", "0xC2"]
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
    let names = programs.map { Self.installHints[$0] ?? $0 }.joined(separator: " or ")
    throw RecipeError("needs \(names) on \(desktop == .x11 ? "X11" : "Wayland"), which is not installed")
  }
}
