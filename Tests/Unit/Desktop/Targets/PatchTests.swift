import Testing

@testable import PeekPopPixels

@Test(arguments: [
  ("photo.", "jpg", true), ("photo", ".jpg", true), ("usr/", "share", true), ("end.", "Then", false),
  ("one,", "two", false),
])
func aNameThatWasReadAsTwoWordsIsKnown(left: String, right: String, isName: Bool) {
  let words = [(left, 0), (right, 110)].map {
    Tesseract.Word(text: $0, box: .init(left: $1, top: 10, right: $1 + 100, bottom: 34), confidence: 90)
  }
  #expect(words.map { PatchReader.isPartOfName($0, among: words) } == [isName, isName])
}

@Test(arguments: [([], false), ([12], false), ([12, 38], true)], [UInt8(0), 255])
func aButtonIsKnownByItsFrame(frame: (rows: [Int], isButton: Bool), background: UInt8) {
  let shades = (0..<50).flatMap { [UInt8](repeating: frame.rows.contains($0) ? 128 : background, count: 100) }
  let patch = Patch(width: 100, height: 50, shades: shades).darkOnLight(at: [50, 25])
  #expect(patch.isFramed(.init(left: 30, top: 20, right: 70, bottom: 30)) == frame.isButton)
}
