import PeekPopText
import Testing

private func edited(_ text: String, _ edit: (inout INIEditor) -> Void) -> String {
  var editor = INIEditor(Array(text.utf8), file: "f")
  edit(&editor)
  return String(decoding: editor.bytes, as: UTF8.self)
}

@Test(arguments: [
  ("[a]\nkey = old\n", "[a]\nkey = new\n"),
  ("\u{feff}[A]\r\n  KEY\t=\u{a0}'old'  ; mine\r\n", "\u{feff}[A]\r\n  KEY\t=\u{a0}new  ; mine\r\n"),
  ("[a]\nkey = 1\nkey = 1 # 1\n", "[a]\nkey = 1\nkey = new # 1\n"),
  ("[a]\r\nother = 1", "[a]\r\nother = 1\r\nkey = new\r\n"),
  ("[a]\r#key = old\r\r# About b\r[b]\rkey = b\r", "[a]\rkey = new\r#key = old\r\r# About b\r[b]\rkey = b\r"),
])
func settingAKeyChangesOnlyItsValue(before: String, after: String) {
  #expect(edited(before) { $0.set("key", to: "new", inSection: 1) } == after)
}

@Test func aCommentThatIsNotUTF8Stays() {
  var editor = INIEditor(Array("[a]\nkey = 1 # caf".utf8) + [0xe9], file: "f")
  editor.set("key", to: "22", inSection: 1)
  #expect(editor.bytes == Array("[a]\nkey = 22 # caf".utf8) + [0xe9])
}

@Test func aVerbatimValueHasNoComment() {
  #expect(edited("[a]\nrun = a; b\n") { $0.set("run", to: "c", inSection: 1, isVerbatim: true) } == "[a]\nrun = c\n")
}

@Test func removingAKeyLeavesItsComment() {
  #expect(edited("[a]\nkey = 1\nb = 2\nkey = 3 # why\n") { $0.remove("key", fromSection: 1) } == "[a]\nb = 2\n# why\n")
}

@Test(arguments: ["", "# mine\n", "[a]\r\nkey = 1\r\n\r\n"])
func removingASectionUndoesAppendingIt(text: String) {
  #expect(edited(text) { $0.removeSection($0.append(section: "[b]\n# ours\nkey = 2\n")) } == text)
}

@Test func aFileWithoutItsCommentsKeepsItsLineNumbers() {
  let file = INIFile(
    Array("# secret\r\n[Device Mine] ; secret\r\nPeek = '0,5' # secret\r\n# secret\r\n".utf8), file: "f")
  #expect(file.withoutComments == "\n[device Mine]\npeek='0,5'")
}
