import PeekPopLookup
import PeekPopModel
import Testing

@testable import PeekPopTargets

/// The pointer is after the bar.
private func excerpt(_ text: String, in node: String = "text") throws -> Excerpt<String> {
  let parts = text.split(separator: "|", omittingEmptySubsequences: false).map(String.init)
  return try #require(Excerpt(before: parts[0], after: parts[1], in: node, at: Int32(parts[0].unicodeScalars.count)))
}

private func subject(_ passage: Passage) -> Subject? {
  detectors.lazy.compactMap { $0.subject(of: Hit(.text(passage), reader: "a test")) }.first
}

@Test func aWordIsJoinedAcrossTheObjectsOfAPage() throws {
  var word = try excerpt("c|at", in: "link")
  word.surround(with: try excerpt("\u{FFFC} two |\u{FFFC}s \u{FFFC}"))
  let first = try excerpt("|My", in: "emphasis")
  word.expand(atMost: 6) { $0.offset == 0 ? first : nil }
  #expect(word.passage == Passage(before: "My two c", after: "ats \u{FFFC}"))
  #expect([word[-1]?.node, word[2]?.node] == ["link", "text"])
}

@Test func aWordEndsWhereItsLettersStandApart() throws {
  var menu = try excerpt("HomeNe|wsAbout")
  menu.separate(within: 24) { [4, 8].contains(max($0.offset, $1.offset)) }
  #expect(menu.passage == Passage(before: "Home Ne", after: "ws About"))
}

@Test func qtCountsTwoUnitsForAnEmoji() throws {
  let text = try #require(Excerpt(before: "😀a", after: "😀b", in: 0, at: 3, countsUTF16: true))
  #expect((-2...1).map { text[$0]?.offset } == [0, 2, 3, 5])
}

@Test(arguments: [
  ("some ice cr|eam now", 5..<14, "ice cream", "cream" as String?), ("un|believable", 2..<8, "believ", "unbelievable"),
  ("ice\n  cr|eam", 0..<11, "ice cream", "cream"), ("ice cream |now", 0..<9, "now", "now"),
  ("ice| cream", 0..<9, "ice cream", ""), ("see www.a.org no|w", 0..<17, "see www.a.org now", "now"),
  ("x=https://a.o|rg/b;y", 2..<17, "https://a.org/b", nil),
  ("ro|ll", 2..<3, "roll", "roll"), ("pho|to.jpg", 0..<5, "photo", "photo"),
])
func aSelectionIsForTheCardAndOneWordForTheWeb(text: String, selected: Range<Int32>, meant: String, word: String?)
  throws
{
  let excerpt = try excerpt(text)
  var passage = excerpt.passage
  passage.selection = excerpt.selection { selected.contains($0.offset) }
  let found = try #require(subject(passage))
  #expect(found.word == word)
  if case .word(let term) = found { #expect(term.text == meant) } else { #expect(found == .link(meant)) }
}

@Test func allOfADocumentIsNoSelectionToLookUp() throws {
  #expect(try excerpt("a |word " + String(repeating: "more ", count: 100)).selection { _ in true } == nil)
}

@Test(arguments: [
  ("One. Two |and\nthree. Four.", "Two and three."), ("Title\n\nIt |is e.g. here", "It is e.g. here"),
  ("“Go!” |Then v1.2 came? Yes", "Then v1.2 came?"), ("雨だ。傘が|ない。困る。", "傘がない。"),
])
func aHitKnowsItsSentence(text: String, sentence: String) throws {
  #expect(try excerpt(text).passage.sentence == sentence)
}

@Test func aCharacterIsFoundByItsExtentsInAnyDirection() {
  // Two lines from right to left, and between them a space whose box is around both.
  let boxes =
    [20, 10, 0].map { Box(x: $0, y: 0, width: 10, height: 10) } + [Box(x: 0, y: 0, width: 30, height: 20)]
    + [20, 10].map { Box(x: $0, y: 10, width: 10, height: 10) }
  func offset(at point: Pixel) -> Int32? {
    searchOffset(at: point, in: 0..<6) {
      $0.count == 1 ? boxes[Int($0.lowerBound)] : Box(x: 0, y: 0, width: 30, height: 20)
    }
  }
  #expect([[5, 5], [25, 15], [15, 15], [35, 5]].map(offset) == [2, 4, 5, nil])
}

@Test func konsolesRowsAreCells() {
  let session = KonsoleSession(rows: ["犬 ab", "wrapp", "", "end"], columns: 5)
  #expect([3..<5, 1..<2, 5..<20].map(session.text) == ["ab", "", "wrapp\nend\n"])
}
