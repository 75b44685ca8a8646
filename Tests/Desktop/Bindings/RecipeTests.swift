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
    #expect(bindings.map(\.trigger) == [recipe == .lookUp ? .peek : .release])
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

  @Test func warnsOfProgramsThatThisDesktopLacks() throws {
    let settings = try configuration(Recipe.sendKey.section() + "[binding own]\non = pop\nrun = absent")
    #expect(settings.warnings(tools: tools(.wayland, having: "wtype")) == [])
    #expect(
      settings.warnings(tools: tools(.waylandWithoutVirtualInput, having: "wtype", "xdotool")).map(\.description)
        == ["agent.conf:4: send-key needs ydotool (1.0 or later) on Wayland, which is not installed"])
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
    (" word\n", "word"), ("a&b=c#d/%s", "a%26b%3Dc%23d%2F%25s"), ("$(x) `y`\n'\"", "%24%28x%29%20%60y%60%0A%27%22"),
    ("é\0語", "%C3%A9%00%E8%AA%9E"),
  ])
  func aSelectionStaysData(selection: String, escaped: String) throws {
    #expect(try LookUp(template: "dict:?q=%s&x").address(for: Array(selection.utf8)) == "dict:?q=\(escaped)&x")
  }

  @Test(arguments: ["", " \n", String(repeating: "x", count: LookUp.maximumBytes + 1)])
  func looksUpNeitherNothingNorADocument(selection: String) throws {
    let lookUp = try LookUp(template: "dict:%s")
    #expect(throws: RecipeError.self) { try lookUp.address(for: Array(selection.utf8)) }
  }

  @Test(arguments: ["%s", "https://example.org/", "-%s", "a%s:b"])
  func anAddressNeedsItsSchemeAndAPlaceForTheText(template: String) {
    #expect(throws: RecipeError.self) { try LookUp(template: template) }
  }
}
