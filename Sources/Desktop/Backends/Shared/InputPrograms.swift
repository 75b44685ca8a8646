import PeekPopGLib
import PeekPopModel
import PeekPopSystem
import PeekPopText

/// Sends keys and buttons through other programs, where the desktop has no part of ours.
package final class InputPrograms: SystemBackend, InputSender {
  private let server: DisplayServer
  private let isInstalled: (String) -> Bool

  static func suits(_ login: Login) -> Bool { login.displayServer != nil }

  init(on server: DisplayServer, isInstalled: @escaping (String) -> Bool) {
    self.server = server
    self.isInstalled = isInstalled
  }

  convenience init(on server: DisplayServer, searchPath: String?) {
    self.init(on: server) { PeekPopSystem.isInstalled($0, searchPath: searchPath) }
  }

  package convenience init?(on bus: MessageBus?) {
    guard let server = DisplayServer.current() else { return nil }
    self.init(on: server, searchPath: environment("PATH"))
  }

  package func send(_ input: SyntheticInput, reply: @escaping (RecipeError?) -> Void) {
    do {
      let words = try command(for: input)
      try Subprocess(words, capturing: .errors).whenEnded { ending, errors in
        // For a key that it does not know, xdotool complains and still reports success.
        let complaint = errors.split(separator: "\n").first
        guard !ending.isSuccess || complaint != nil else { return reply(nil) }
        reply(
          RecipeError("ran \(words[0]), which \(ending.isSuccess ? "complained" : "\(ending)"): \(complaint ?? "")"))
      }
    } catch {
      runLater { reply(error as? RecipeError ?? RecipeError("cannot start its program: \(error)")) }
    }
  }

  func obstacle(toSendingKeys isForKeys: Bool) -> RecipeError? {
    do { _ = try program(forKeys: isForKeys) } catch { return error }
    return nil
  }

  func command(for input: SyntheticInput) throws(RecipeError) -> [String] {
    switch input {
    case .click(let button):
      switch try program(forKeys: false) {
      case "xdotool": ["xdotool", "click", "\(button.rawValue)"]
      case "wlrctl": ["wlrctl", "pointer", "click", button == .middle ? "middle" : "right"]
      default: ["ydotool", "click", button == .middle ? "0xC2" : "0xC1"]
      }
    case .keys(let chord):
      switch try program(forKeys: true) {
      case "xdotool": ["xdotool", "key", "--clearmodifiers", chord.description]
      case "wtype": ["wtype"] + chord.wtypeArguments
      default: try ["ydotool", "key"] + chord.ydotoolArguments()
      }
    }
  }

  private func program(forKeys: Bool) throws(RecipeError) -> String {
    let programs =
      switch server {
      case .x11: ["xdotool"]
      case .wayland: [forKeys ? "wtype" : "wlrctl", "ydotool"]
      case .waylandWithoutVirtualInput: ["ydotool"]
      }
    if let program = programs.first(where: isInstalled) { return program }
    let names = programs.map { $0 == "ydotool" ? "ydotool (1.0 or later)" : $0 }.joined(separator: " or ")
    let plugin = server == .waylandWithoutVirtualInput ? "; 'peekpopctl setup' makes it needless" : ""
    throw RecipeError("needs \(names) on \(server == .x11 ? "X11" : "Wayland"), which is not installed\(plugin)")
  }
}

extension KeyChord {
  fileprivate var wtypeArguments: [String] {
    let names = modifiers.map { $0 == .super ? "logo" : $0.rawValue }
    return names.flatMap { ["-M", $0] } + ["-k", key] + names.reversed().flatMap { ["-m", $0] }
  }

  /// ydotool presses a place on the keyboard, so a letter would come out as another on most layouts.
  fileprivate func ydotoolArguments() throws(RecipeError) -> [String] {
    guard let code = Self.fixedCodes[key] else {
      throw RecipeError(
        "cannot send \(key.quoted) through ydotool, which knows nothing of your keyboard layout; "
          + "choose a key such as F5, Left or Menu, or run 'ydotool key' with your layout's codes")
    }
    let codes = modifiers.map(\.code) + [code]
    return codes.map { "\($0):1" } + codes.reversed().map { "\($0):0" }
  }
}

extension Modifier {
  /// The kernel's code for the left one of the two keys.
  fileprivate var code: Int {
    switch self {
    case .ctrl: 29
    case .shift: 42
    case .alt: 56
    case .super: 125
    }
  }
}
