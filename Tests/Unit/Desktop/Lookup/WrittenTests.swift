import PeekPopLookup
import PeekPopModel
import Testing

/// The pointer is on the character after ^.
private func passage(_ text: String) -> Passage {
  let sides = text.split(separator: "^", omittingEmptySubsequences: false).map(String.init)
  return Passage(before: sides[0], after: sides[1])
}

private let written: [(String, Subject?)] = [
  ("see https://one.example/^manual.", .link("https://one.example/manual")),
  ("(^https://one.example/a)", .link("https://one.example/a")),
  ("https://one.example/^Mercury_(planet), then", .link("https://one.example/Mercury_(planet)")),
  ("[the manual](https://^one.example/a).", .link("https://one.example/a")),
  ("[the ^manual](https://one.example/a).", .word(Term("manual"))),
  ("href=\"https://^one.example/a\">", .link("https://one.example/a")),
  ("url=https://^one.example/a", .link("https://one.example/a")),
  ("at www.^one.example!", .link("https://www.one.example")),
  ("a ^photo.jpg", nil), ("^anne@one.example", .value(Value("anne@one.example", .mail))), ("/usr/^share/doc", nil),
  ("^one.example", nil),
  ("and/^or", .word(Term("or"))), ("the ^end. Then", .word(Term("end"))), ("^wait...then", .word(Term("wait"))),
  ("\"^quoted\"", .word(Term("quoted"))), ("https://^" + String(repeating: "a", count: Passage.reach), nil),
]

@Test(arguments: written)
func aPartOfAnAddressOrNameIsNoWord(text: String, subject: Subject?) {
  let hit = Hit(.text(passage(text)), reader: "a test")
  #expect(
    detectors.compactMap { $0.subject(of: hit) }.map { $0.word.map { .word(Term($0)) } ?? $0 }
      == [subject].compactMap { $0 })
}

@Test(arguments: [
  ("^photo.jpg  notes", "/work/photo.jpg"), ("photo.jpg  ^notes", "/work/notes"), ("take ^notes often", nil),
  ("-rw-r--r-- 1 me me 5 Jan  1 12:00 ^notes\n", "/work/notes"), ("'my ^song.ogg'  notes", "/work/my song.ogg"),
  ("^src/main.c:12:3: error", "/work/src/main.c"), ("src/main.c:^12:3: error", nil), ("see ~/^todo.", "/home/me/todo"),
  ("(/etc/^hosts)", "/etc/hosts"), ("^./photo.jpg", "/work/photo.jpg"), ("^gone.jpg", nil), ("a ^/ b", nil),
])
func aPathIsKnownByItsFile(text: String, path: String?) {
  let disk: Set = [
    "/", "/work/photo.jpg", "/work/notes", "/work/my song.ogg", "/work/src/main.c", "/home/me/todo", "/etc/hosts",
  ]
  #expect(WrittenPath(home: "/home/me", folder: "/work", exists: disk.contains).file(in: passage(text)) == path)
}

@Test(arguments: [("a ru^nning dog", -2..<5), ("^a dog", 0..<1), ("(https://^a.example).", -8..<9), ("a^ dog", nil)])
func theMarkCoversWhatWasPressed(text: String, span: Range<Int>?) { #expect(passage(text).pressedSpan == span) }
