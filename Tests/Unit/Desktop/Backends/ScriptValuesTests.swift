import PeekPopModel
import PeekPopProtocol
import Testing

@testable import PeekPopBackends

private func location(_ json: String) throws -> PointerLocation {
  KWinShell.location(try JSONValue(parsing: json.utf8), modifiers: nil)
}

@Suite struct ScriptValuesTests {
  @Test(arguments: [
    ("org.kde.dolphin", "org.kde.dolphin"), ("org.telegram.desktop", "org.telegram.desktop"),
    ("/opt/app/editor.desktop", "editor"), ("", "XTerm"),
  ])
  func namesTheApp(desktopFile: String, appID: String) throws {
    let window = #"{"desktopFile":"\#(desktopFile)","class":"XTerm","frame":[0,0,9,9],"surface":[1,2,7.5,6]}"#
    let found = try location(#"{"x":1,"y":2,"window":\#(window)}"#).window
    #expect(found?.appID == appID)
    #expect(found?.surface == Rectangle(x: 1, y: 2, width: 7.5, height: 6))
  }

  @Test func keepsThePointerOfAnAnswerWithoutAWindow() throws {
    #expect(try location(#"{"x":1,"y":2,"window":{"frame":[0]}}"#) == PointerLocation(pointer: Point(1, 2)))
    #expect(try location("null") == PointerLocation())
  }
}
