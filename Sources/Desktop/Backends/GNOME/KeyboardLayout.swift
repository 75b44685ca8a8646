import CXKB
import PeekPopModel
import PeekPopProtocol

/// One key for the extension to press, while it holds some modifiers.
struct KeyStroke: Equatable, JSONRepresentable {
  /// Keysyms.
  var modifiers: [UInt32]
  /// Set if the user's layout has the key.
  var keysym: UInt32?
  /// Otherwise, evdev's code for its place on a US keyboard. Apps take Ctrl with the key in W's place as Ctrl+W.
  var code: UInt32?
  /// What to type instead, if the layout lacks the key and a text field has the focus.
  var text: String?

  var json: JSONValue {
    [
      "modifiers": modifiers.map { Int($0) }, "keysym": keysym.map { Int($0) }, "code": code.map { Int($0) },
      "text": text,
    ]
  }
}

/// GNOME Shell silently drops a keysym that the current layout lacks, such as `w` on a Russian keyboard.
struct KeyboardLayout {
  static let standard = KeyboardLayout(id: "us")
  /// XKB's key codes are evdev's plus this.
  private static let codeOffset: UInt32 = 8
  /// Plain, with Shift and with AltGr: the levels that the shell can reach.
  private static let levels: Range<UInt32> = 0..<3

  /// As GNOME names it, such as `de` or `us+dvorak`.
  let id: String

  /// Nil if no keysym has that name.
  func stroke(for name: String, holding modifiers: [Modifier]) -> KeyStroke? {
    let keysym = xkb_keysym_from_name(name, XKB_KEYSYM_NO_FLAGS)
    guard keysym != XKB_KEY_NoSymbol else { return nil }
    var stroke = KeyStroke(modifiers: modifiers.map(\.keysym))
    guard place(of: keysym) == nil else {
      stroke.keysym = keysym
      return stroke
    }
    if let place = Self.standard.place(of: keysym) {
      stroke.code = place.code
      if place.level == 1 && !modifiers.contains(.shift) { stroke.modifiers.append(Modifier.shift.keysym) }
    }
    if modifiers.isEmpty, let character = Unicode.Scalar(xkb_keysym_to_utf32(keysym)), character >= " " {
      stroke.text = String(character)
    }
    return stroke
  }

  private func place(of keysym: UInt32) -> (code: UInt32, level: UInt32)? {
    guard let keymap = compile() else { return nil }
    defer { xkb_keymap_unref(keymap) }
    for code in Self.codeOffset...max(xkb_keymap_max_keycode(keymap), Self.codeOffset) {
      for level in Self.levels {
        var keysyms: UnsafePointer<xkb_keysym_t>?
        let count = xkb_keymap_key_get_syms_by_level(keymap, code, 0, level, &keysyms)
        if count == 1 && keysyms?.pointee == keysym { return (code - Self.codeOffset, level) }
      }
    }
    return nil
  }

  private func compile() -> OpaquePointer? {
    guard let context = xkb_context_new(XKB_CONTEXT_NO_ENVIRONMENT_NAMES) else { return nil }
    defer { xkb_context_unref(context) }
    let parts = id.split(separator: "+", maxSplits: 1).map(String.init)
    return (parts.first ?? "").withCString { layout in
      (parts.dropFirst().first ?? "").withCString { variant in
        var names = xkb_rule_names(rules: nil, model: nil, layout: layout, variant: variant, options: nil)
        return xkb_keymap_new_from_names(context, &names, XKB_KEYMAP_COMPILE_NO_FLAGS)
      }
    }
  }
}

extension Modifier {
  fileprivate var keysym: UInt32 {
    switch self {
    case .ctrl: UInt32(XKB_KEY_Control_L)
    case .shift: UInt32(XKB_KEY_Shift_L)
    case .alt: UInt32(XKB_KEY_Alt_L)
    case .super: UInt32(XKB_KEY_Super_L)
    }
  }
}
