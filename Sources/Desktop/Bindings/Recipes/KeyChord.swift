import PeekPopText

/// A key and the modifiers held with it, such as `ctrl+shift+t`.
package struct KeyChord: Sendable {
  /// The kernel's codes for the keys that are the same on every layout.
  private static let codes = [
    "Escape": 1, "BackSpace": 14, "Tab": 15, "Return": 28, "space": 57, "F1": 59, "F2": 60, "F3": 61, "F4": 62,
    "F5": 63, "F6": 64, "F7": 65, "F8": 66, "F9": 67, "F10": 68, "F11": 87, "F12": 88, "Print": 99, "Home": 102,
    "Up": 103, "Page_Up": 104, "Left": 105, "Right": 106, "End": 107, "Down": 108, "Page_Down": 109, "Insert": 110,
    "Delete": 111, "Super_L": 125, "Menu": 127,
  ]
  private static let aliases = ["enter": "Return", "esc": "Escape", "super": "Super_L"]

  private let modifiers: [Modifier]
  /// The name of an X keysym.
  private let key: String

  package init(_ text: String) throws(RecipeError) {
    let names = text.split(separator: "+", omittingEmptySubsequences: false).map(\.trimmed)
    guard let last = names.last, !last.isEmpty,
      last.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "_") })
    else { throw RecipeError("needs a key's name, such as F5, ctrl+w or ctrl+plus, not \(text.quoted)") }
    modifiers = try names.dropLast().map { name throws(RecipeError) in
      guard let modifier = Modifier(rawValue: name.lowercased()) else {
        throw RecipeError("got an " + unknown("modifier", name, known: Modifier.allCases.map(\.rawValue)))
      }
      return modifier
    }
    // Menus print Ctrl+W, and mean no Shift by it.
    let lowercased = last.lowercased()
    key =
      Self.aliases[lowercased] ?? Self.codes.keys.first { $0.lowercased() == lowercased }
      ?? (last.count == 1 ? lowercased : last)
  }

  package var input: SyntheticInput { .chord(modifiers: modifiers, key: key) }

  var xdotoolArgument: String { (modifiers.map(\.rawValue) + [key]).joined(separator: "+") }

  var wtypeArguments: [String] {
    let names = modifiers.map { $0 == .super ? "logo" : $0.rawValue }
    return names.flatMap { ["-M", $0] } + ["-k", key] + names.reversed().flatMap { ["-m", $0] }
  }

  /// ydotool presses a place on the keyboard, so a letter would come out as another on most layouts.
  func ydotoolArguments() throws(RecipeError) -> [String] {
    guard let code = Self.codes[key] else {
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
