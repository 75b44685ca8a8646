import PeekPopBindings
import PeekPopModel
import PeekPopText
import Testing

struct RecipeTests {
  @Test(arguments: Recipe.allCases)
  func aSectionReadsBackAsItsRecipe(recipe: Recipe) throws {
    let bindings = try configuration(recipe.section()).bindings
    #expect(bindings.map(\.recipe) == [recipe])
    #expect(bindings.map(\.trigger) == [[.lookUp, .forceClick, .nothing].contains(recipe) ? .peek : .release])
  }

  @Test func anArgumentIsQuotedForTheShell() throws {
    let binding = try configuration(Recipe.lookUp.section(argument: "dict:it's&$a#%s")).bindings.first
    #expect(binding?.command == #"peekpop-agent --do look-up 'dict:it'\''s&$a#%s'"#)
    #expect(throws: RecipeError.self) { try Recipe.lookUp.section(argument: "dict:%s\nrun = other") }
  }

  @Test(arguments: [
    ("/usr/bin/peekpop-agent --do=Send-Key \"ctrl+w\" # closes", "ctrl+w", true),
    ("$HOME/bin/peekpop-agent\t--do send-key", nil, true),
    (#"'/a b/peekpop-agent' --do send-key 'it'\''s;'"#, "it's;", true),
    ("peekpop-agent --do send-key F5;reboot", "F5", false),
    (#"peekpop-agent --do send-key "$KEY""#, nil, false), ("peekpop-agent --do send-key a b", "a", false),
    ("peekpop-agent --do send-key 'F5", "F5", false),
  ])
  func aLineIsARecipeAloneOnlyIfTheShellWouldAddNothing(line: String, argument: String?, isWholeLine: Bool) throws {
    let call = try #require(RecipeCall(parsing: line))
    #expect(call.recipe == .sendKey && call.argument == argument && call.isWholeLine == isWholeLine)
  }

  @Test(arguments: [
    "not-peekpop-agent --do send-key", "echo peekpop-agent --do send-key", "peekpop-agent --do", "peekpop-agent --do x",
  ])
  func otherLinesAreCommands(line: String) { #expect(RecipeCall(parsing: line) == nil) }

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
