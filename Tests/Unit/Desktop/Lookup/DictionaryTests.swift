import PeekPopDictionaries
import PeekPopSystem
import Testing

private let mouse = """
  mouse
      n 1: a small long-
           tailed rodent; "a mouse ran by"- A. Writer, "it's `tame'" [syn:
           {mouse}, {house mouse(a)}] [ant: {cat}]
      2: a timid person
      3: a pointing device
      4: a bruise
      v 1: hunt mice

  """

/// Entries in WordNet's shape, and more words with one sense of one part of speech.
private func wordNet(_ words: String = "") throws -> Folder {
  let short = words.split(separator: ",").map { $0.split(separator: " ") }.map { word in
    (word[0].lowercased(), "\(word[0])\n" + word.dropFirst().map { "    \($0) 1: meaning\n" }.joined())
  }
  let about = [("00-database-allchars", "\n"), ("00-database-short", "00-database-short\n   Net (r) 3\n")]
  let shelf = try Folder()
  try shelf.add("wn", (about + short + [("mouse", mouse)]).sorted { $0.0 < $1.0 })
  return shelf
}

@Test func theBriefFormHasTheFirstSenses() throws {
  let shelf = try wordNet()
  #expect(
    shelf.lines("mouse") == [
      "mouse", "heading: noun", "1: a small long-tailed rodent", "example: “a mouse ran by” — A. Writer",
      "2: a timid person", "3: a pointing device", "4: a bruise", "heading: verb", "body: hunt mice", "note: Net® 3",
    ])
  #expect(shelf.card("mouse")?.headwords == ["mouse"])
}

@Test func theFullFormHasEverythingFromEveryDictionary() throws {
  let shelf = try wordNet()
  let plain =
    "mouse\n  1. A {rodent} that lives in houses and barns, and is the prey\n  of cats.\n  2. A \u{1B}knob.\n\nMaus\nsouris\n"
  try shelf.add("another", compressed: false, [("00databaseshort", "Another\n"), ("Mouse", plain)])
  #expect(
    shelf.lines("mice", inFull: true) == [
      "mouse", "note: Net® 3", "heading: noun", "1: a small long-tailed rodent",
      "example: “a mouse ran by” — A. Writer\n“it’s ‘tame’”", "references: Similar: house mouse",
      "references: Opposite: cat",
      "2: a timid person", "3: a pointing device", "4: a bruise", "note: Another",
      "1: A rodent that lives in houses and barns, and is the prey of cats.", "2: A knob.", "body: Maus",
      "body: souris",
      "references: See also: rodent",
    ])
  #expect(shelf.card("mice", inFull: true)?.headwords == ["mouse"])
}

private let vocabulary =
  "Be n v,big adj,box n,cafe n,city n,go v,happy adj,hi n,hop v,hope v,leaf n,numb adj,number n,o'clock adv,Paris n,"
  + "panic v,run n v,running adj n,sing v,singe v,try v,undertake v,WA n,wolf n,fireman n,are n,quiz n,fee v,feed v"

@Test(arguments: [
  ("MICE", "mouse"), ("Mouse’s", "mouse"), ("cities'", "city"), ("boxes", "box"), ("wolves", "wolf"),
  ("firemen", "fireman"),
  ("quizzes", "quiz"), ("hoping", "hope"), ("hopping", "hop"), ("tried", "try"), ("panicked", "panic"),
  ("singing", "sing"),
  ("singed", "singe"), ("went", "go"), ("goes", "go"), ("undertook", "undertake"), ("biggest", "big"),
  ("happier", "happy"),
  ("was", "be"), ("are", "be"), ("paris", "Paris"), ("cafe\u{301}", "cafe"), ("o’clock", "o'clock"), ("his", nil),
  ("mous", nil), ("zebra", nil), ("", nil), ("'s", nil), ("日本語", nil),
])
func findsAWordAsItStandsInAText(word: String, title: String?) throws {
  #expect(try wordNet(vocabulary).card(word)?.title == title)
}

@Test func aWordWithItsOwnEntryAlsoLeadsToItsBase() throws {
  let shelf = try wordNet(vocabulary)
  func headings(_ word: String) -> [String] { shelf.lines(word).filter { $0.hasPrefix("heading") } }
  #expect(headings("running") == ["heading: adjective", "heading: noun", "heading: run · verb"])
  #expect(headings("number") == ["heading: noun"])
  #expect(headings("feed") == ["heading: verb"])
}

@Test func followsAnIndexThatIgnoresPunctuationAndCase() throws {
  let shelf = try Folder()
  let words = ["ab", "A-c", "ad", "zebra", "Äpfel", "яблоко"]
  try shelf.add("plain", words.map { ($0, "about \($0)\n") })
  for word in words { #expect(shelf.lines(word.uppercased()).dropFirst() == ["body: about \(word)", "note: plain"]) }
}

@Test func anIndexWithoutItsTextIsNoDictionary() throws {
  let shelf = try Folder()
  try shelf.write([], to: "lost.index")
  #expect(shelf.shelf.listings().map(\.damage) == ["its .dict file is missing"])
  #expect(shelf.card("mouse") == nil)
}

@Test(arguments: ["wn.index", "wn.dict.dz"])
func aDamagedFileLeavesTheOtherDictionariesWorking(name: String) throws {
  let shelf = try wordNet()
  try shelf.add("spare", [("mouse", "spare meaning\n")])
  let whole = try Files.read(shelf.folder + "/" + name, limit: 1 << 20)
  for index in whole.indices where index % 11 == 0 {
    let changed = [0, 9, 255].map { whole[..<index] + [$0] + whole[(index + 1)...] }
    for bytes in changed + [whole[..<index]] {
      try shelf.write(Array(bytes), to: name)
      #expect(shelf.lines("mouse", inFull: true).contains("body: spare meaning"))
    }
  }
}

@Test func joinsTheShortEntriesOfABilingualDictionary() throws {
  let shelf = try Folder()
  let short = ("übung", "Übung <fem, n>\ndrill <n>\n")
  let main = ("übung", "Übung /ˈyːbʊŋ/ <fem, n>\n [sport] exercise <n>\n      \"zur Übung\"  - for practice\n")
  try shelf.add("freedict-deu-eng", [short, main, short])
  #expect(
    shelf.lines("Übung") == [
      "Übung", "heading: noun · fem", "1: (sport) exercise", "example: “zur Übung” – for practice", "2: drill",
      "note: freedict-deu-eng",
    ])
}
