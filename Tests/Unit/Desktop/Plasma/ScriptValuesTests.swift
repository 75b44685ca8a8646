import PeekPopBindings
import PeekPopProtocol
import Testing

@testable import PeekPopPlasma

private func spot(_ json: String) throws -> Spot? {
  Spot(fromScript: try JSONValue(parsing: json.utf8), modifiers: nil)
}

@Suite struct ScriptValuesTests {
  @Test(arguments: [
    ("org.kde.dolphin", "org.kde.dolphin"), ("org.telegram.desktop", "org.telegram.desktop"),
    ("/opt/app/editor.desktop", "editor"), ("", "XTerm"),
  ])
  func namesTheApp(desktopFile: String, appID: String) throws {
    let window = #"{"desktopFile":"\#(desktopFile)","class":"XTerm","frame":[0,0,9,9],"surface":[1,2,7.5,6]}"#
    let found = try spot(#"{"x":1,"y":2,"window":\#(window)}"#)?.window
    #expect(found?.appID == appID)
    #expect(found?.surface == Spot.Rectangle(x: 1, y: 2, width: 7.5, height: 6))
  }

  @Test func keepsThePointerOfAnAnswerWithoutAWindow() throws {
    #expect(try spot(#"{"x":1,"y":2,"window":{"frame":[0]}}"#) == Spot(pointer: (1, 2)))
    #expect(try spot("null") == nil)
  }

  @Test func cutsOnlyTextThatIsTooLong() {
    let short = Popup(title: "mouse", paragraphs: [.init(.body, "a rodent", label: "1")])
    #expect(short.shortened == short)

    let oneHugeCharacter = "e" + String(repeating: "\u{301}", count: 100_000)
    let long = Popup(title: oneHugeCharacter, paragraphs: Array(repeating: .init(.body, "a"), count: 5000)).shortened
    #expect(long.title?.unicodeScalars.count == 301)
    #expect(long.paragraphs.count == 1001)
    #expect(long.paragraphs.last?.text == "…")
  }
}
