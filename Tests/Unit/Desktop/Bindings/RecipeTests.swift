import PeekPopBindings
import PeekPopText
import Testing

private func tools(_ desktop: Desktop, having programs: String...) -> Tools {
  Tools(on: desktop, isInstalled: programs.contains)
}

struct RecipeTests {
  @Test(arguments: Recipe.allCases)
  func aSectionReadsBackAsItsRecipe(recipe: Recipe) throws {
    let bindings = try configuration(recipe.section()).bindings
    #expect(bindings.map(\.recipe) == [recipe])
    #expect(bindings.map(\.trigger) == [recipe == .lookUp || recipe == .forceClick ? .peek : .release])
  }

  @Test func anArgumentIsQuotedForTheShell() throws {
    let binding = try configuration(Recipe.lookUp.section(argument: "dict:it's&$a#%s")).bindings.first
    #expect(binding?.command == #"peekpop-agent --do look-up 'dict:it'\''s&$a#%s'"#)
    #expect(throws: RecipeError.self) { try Recipe.lookUp.section(argument: "dict:%s\nrun = other") }
  }

  @Test(arguments: [
    ([:], Desktop?.none), (["DISPLAY": ":0", "XDG_CURRENT_DESKTOP": "GNOME"], .x11),
    (["DISPLAY": ":0", "WAYLAND_DISPLAY": "w", "XDG_CURRENT_DESKTOP": "sway"], .wayland),
    (["WAYLAND_DISPLAY": "w", "XDG_CURRENT_DESKTOP": "ubuntu:GNOME"], .waylandWithoutVirtualInput),
    (["WAYLAND_DISPLAY": "w", "XDG_CURRENT_DESKTOP": "KDE"], .waylandWithoutVirtualInput),
  ])
  func tellsDesktopsApart(variables: [String: String], desktop: Desktop?) {
    #expect(Desktop.current { variables[$0] } == desktop)
  }

  @Test(arguments: [
    ("run = peekpop-agent --do send-key", "DISPLAY", "send-key needs xdotool on X11"),
    ("run = peekpop-agent --do right-click", "", "right-click needs a desktop"),
    ("run = peekpop-agent --do force-click", "DISPLAY", "force-click needs peekpop's GNOME Shell extension"),
    ("run = peekpop-agent --do look-up", "WAYLAND_DISPLAY SWAYSOCK", "look-up needs peekpop's"),
    ("run = peekpop-agent --do look-up", "DISPLAY", nil), ("run = x\nmatch-app = a", "WAYLAND_DISPLAY SWAYSOCK", nil),
    ("run = x\nmatch-app = a", "WAYLAND_DISPLAY", "match-app never matches"),
    ("run = x\nmatch-modifiers = none", "WAYLAND_DISPLAY SWAYSOCK", "match-modifiers never matches"),
    ("run = x\nmatch-region = top", "", nil),
  ])
  func namesWhatADesktopWithoutOurPartLacks(lines: String, variables: String, cause: String?) throws {
    let binding = try #require(try configuration("[binding a]\non = peek\n" + lines).bindings.first)
    let variable = { (name: String) in (variables + " PATH").split(separator: " ").contains(name[...]) ? "/absent" : nil
    }
    let obstacle = Abilities(hasShell: false, variable: variable).obstacle(to: binding)
    #expect(obstacle.map { String($0.prefix(cause?.count ?? 80)) } == cause)
    #expect(Abilities(hasShell: true, variable: variable).obstacle(to: binding) == nil)
  }

  @Test func spellsAChordForEachProgram() throws {
    let chord = try KeyChord("Ctrl + Super + left")
    #expect(try tools(.x11, having: "xdotool").press(chord).last == "ctrl+super+Left")
    #expect(
      try tools(.wayland, having: "wtype", "ydotool").press(chord).joined(separator: " ")
        == "wtype -M ctrl -M logo -k Left -m logo -m ctrl")
    #expect(
      try tools(.wayland, having: "ydotool").press(chord).joined(separator: " ")
        == "ydotool key 29:1 125:1 105:1 105:0 125:0 29:0")
  }

  @Test func neverGuessesWhereALetterIs() throws {
    let chord = try KeyChord("Ctrl+W")
    #expect(try tools(.x11, having: "xdotool").press(chord).last == "ctrl+w")
    let error = #expect(throws: RecipeError.self) { try tools(.wayland, having: "ydotool").press(chord) }
    #expect(error?.description.contains("keyboard layout") == true)
  }

  @Test(arguments: ["", "ctrl+", "ctl+w", "--help", "a b"])
  func refusesWhatIsNoChord(text: String) {
    #expect(throws: RecipeError.self) { try KeyChord(text) }
  }

  @Test(arguments: [
    ("word", "word"), ("a&b=c#d/%s", "a%26b%3Dc%23d%2F%25s"), ("$(x) `y`\n'\"", "%24%28x%29%20%60y%60%0A%27%22"),
    ("é\0語", "%C3%A9%00%E8%AA%9E"),
  ])
  func aWordStaysData(word: String, escaped: String) throws {
    #expect(try LookUp(template: "dict:?q=%s&x").address(for: word) == "dict:?q=\(escaped)&x")
  }

  @Test(arguments: ["%s", "https://example.org/", "-%s", "a%s:b"])
  func anAddressNeedsItsSchemeAndAPlaceForTheText(template: String) {
    #expect(throws: RecipeError.self) { try LookUp(template: template) }
  }
}
