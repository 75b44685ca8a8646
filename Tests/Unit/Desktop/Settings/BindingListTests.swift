import PeekPopBindings
import PeekPopSettingsModel
import PeekPopText
import Testing

private let handWritten = """
  # Mine
  [Binding hello] ; greets
  match_region = top   # not by accident
  # Quietly
  ON = Pop
  run = echo hi; echo there

  """

private func bindings(_ text: String) throws -> [Binding] {
  try AgentConfiguration(Array(text.utf8), file: "f").allBindings
}

private func edited(_ text: String, _ edit: (inout INIEditor, [Binding]) throws -> Void) throws -> String {
  var editor = INIEditor(Array(text.utf8), file: "f")
  try edit(&editor, bindings(text))
  return String(decoding: editor.bytes, as: UTF8.self)
}

@Test func aFormChangesOnlyTheKeysThatDiffer() throws {
  #expect(try edited(handWritten) { try $0.write(BindingDraft($1[0]), over: $1[0]) } == handWritten)
  let changed = try edited(handWritten) { editor, bindings in
    var draft = BindingDraft(bindings[0])
    draft.name = "bye"
    draft.command = "echo '#1'"
    draft.apps = ["firefox*"]
    try editor.write(draft, over: bindings[0])
  }
  let expected = handWritten.replacing("Binding hello", with: "binding bye").replacing("hi; echo there", with: "'#1'")
  #expect(changed == expected + "match-app = firefox*\n")
}

@Test(arguments: [("a]", "true", "x"), ("a", "true\n[feedback]", "x"), ("a", " ", "x"), ("a", "true", "x #y")])
func whatTheFileWouldMisreadIsRefused(name: String, command: String, app: String) {
  var draft = BindingDraft()
  draft.name = name
  draft.command = command
  draft.apps = [app]
  #expect(throws: EditError.self) { try edited("") { editor, _ in try editor.write(draft, over: nil) } }
}

@Test func aRemovedBindingLeavesItsCommentLines() throws {
  #expect(try edited(handWritten) { $0.remove($1[0]) } == "# Mine\n# Quietly\n")
}

@Test func aRecipesSwitchRemovesOnlyWhatItHasWritten() throws {
  func switched(_ text: String, on: Bool) throws -> String {
    try edited(text) { try $0.set(.rightClick, isEnabled: on, among: $1) }
  }
  let plain = try switched(handWritten, on: true)
  #expect(try bindings(plain).main(of: .rightClick) != nil && switched(plain, on: false) == handWritten)
  let narrowed = plain + "match-modifiers = ctrl\n"
  let resting = try switched(narrowed, on: false)
  #expect(try resting == narrowed + "enabled = no\n" && switched(resting, on: true) == narrowed)
  #expect(try AgentConfiguration(Array(resting.utf8), file: "f").bindings.map(\.name) == ["hello"])
}

@Test func everyBindingIsASwitchOrInOneGroup() throws {
  let recipe = try Recipe.sendKey.section()
  let list = BindingList(try bindings(recipe + "match-app = a\n" + recipe + recipe + handWritten))
  #expect(list.binding(of: .sendKey)?.place.line == 9)
  #expect(list.groups.map(\.apps) == [[], ["a"]] && list.groups.map(\.bindings.count) == [2, 1])
}

@Test func aBindingIsFoundAgainAfterAnEditElsewhereButNotAfterOneOfItself() throws {
  let earlier = try bindings(handWritten)[0]
  #expect(try BindingList(bindings("\n\n" + handWritten)).current(earlier).place.line == 8)
  #expect(throws: EditError.self) { try BindingList(bindings(handWritten + "on = peek")).current(earlier) }
}

@Test func aRecipesArgumentComesBackFromItsCommand() throws {
  var draft = BindingDraft()
  draft.command = try Recipe.lookUp.command(argument: "https://example.org/it's?q=%s")
  #expect(draft.recipe?.argument == "https://example.org/it's?q=%s")
  draft.command += " && true"
  #expect(draft.recipe == nil)
}

@Test func aRecipeThatAnotherAlwaysBeatsSaysSo() throws {
  let all = try bindings(section(.forceClick) + section(.middleClick) + section(.nothing, "match-app = game"))
  let list = BindingList(all)
  #expect(all.map(list.whyIdle) == ["Has no effect, as “Middle Click” takes the same presses", nil, nil])
  #expect(list.groups.map(\.apps) == [["game"]])
}
