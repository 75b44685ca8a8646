import PeekPopModel
import Testing

@testable import PeekPopBackends

// evdev's codes, named for the keys of a US keyboard.
private let ctrl: Int32 = 29
private let shift: Int32 = 42
private let meta: Int32 = 125
private let levelThree: Int32 = 84
private let keyQ: Int32 = 16
private let keyW: Int32 = 17
private let keyY: Int32 = 21
private let keyZ: Int32 = 44
private let keyEqual: Int32 = 13

private func codes(
  _ key: String, _ modifiers: [Modifier] = [], holding held: Set<Modifier> = [], on layouts: String, using: UInt32 = 0
) throws -> [Int32] {
  try #require(Keymap(layouts: layouts)).codes(for: key, with: modifiers, holding: held, inLayout: using)
}

@Suite struct KeymapTests {
  @Test func followsTheLayoutInUse() throws {
    #expect(try codes("z", [.ctrl], on: "us,de") == [ctrl, keyZ])
    #expect(try codes("z", [.ctrl], on: "us,de", using: 1) == [ctrl, keyY])
    #expect(try codes("w", [.super], on: "fr") == [meta, keyZ])
  }

  @Test func choosesTheLevelOfASymbol() throws {
    #expect(try codes("plus", [.ctrl], on: "us") == [ctrl, shift, keyEqual])
    #expect(try codes("plus", [.shift, .ctrl], on: "us") == [ctrl, shift, keyEqual])
    #expect(try codes("at", on: "de") == [levelThree, keyQ])
  }

  @Test func takesAShortcutFromALatinLayout() throws {
    #expect(try codes("w", [.ctrl], on: "ru,fr") == [ctrl, keyZ])
    #expect(try codes("w", [.ctrl], on: "ru") == [ctrl, keyW])
  }

  @Test func neverTypesAnotherLetter() {
    #expect(throws: PlasmaError("the keyboard layout in use has no key for w")) { try codes("w", on: "ru,us") }
  }

  @Test func leavesOutAModifierThatIsHeld() throws {
    #expect(try codes("w", [.ctrl, .shift], holding: [.ctrl], on: "us") == [shift, keyW])
  }
}
