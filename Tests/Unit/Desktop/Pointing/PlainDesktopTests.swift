import Glibc
import PeekPopBindings
import PeekPopProtocol
import PeekPopSystem
import Testing

@testable import PeekPopPointing

private func inFolder(_ body: (String) throws -> Void) throws {
  var template = Array("/tmp/peekpop.XXXXXX".utf8CString)
  let folder = String(cString: try #require(mkdtemp(&template)))
  defer {
    for name in (try? Files.names(in: folder)) ?? [] { unlink(folder + "/" + name) }
    rmdir(folder)
  }
  try body(folder)
}

@Test func namesAnAppByItsDesktopEntry() throws {
  try inFolder { folder in
    try Files.replace(folder + "/gimp.desktop", with: "damaged")
    try Files.replace(folder + "/org.example.Editor.desktop", with: "[Desktop Entry]\nStartupWMClass=editor\n")
    let ids = ["Gimp", "Editor", "XTerm"].map { DesktopEntries.entry(forWindowNamed: $0, in: ["/nowhere", folder]) }
    #expect(ids == ["gimp", "org.example.Editor", nil])
  }
}

@Test func findsSwaysFocusedWindow() throws {
  func window(_ text: String) throws -> Spot.Window? { Sway.focusedWindow(in: try JSONValue(parsing: text.utf8)) }
  let tiled = try window(
    #"{"nodes":[{"app_id":"a","focused":false},{"nodes":[{"app_id":"b","pid":7,"focused":true}]}]}"#)
  #expect(tiled?.appID == "b" && tiled?.process == 7)
  let floating = try window(
    #"{"floating_nodes":[{"app_id":null,"window_properties":{"class":"XTerm"},"focused":true}]}"#)
  #expect(floating?.appID == "XTerm")
  #expect(try window(#"{"nodes":[{"type":"workspace","focused":true}]}"#) == nil)
}

@Test func givesUpOnASwayThatDoesNotAnswer() throws {
  try inFolder { folder in
    let listener = try FileDescriptor.listen(on: folder + "/socket")
    withExtendedLifetime(listener) {
      #expect(Sway.spot(socket: folder + "/socket", for: Errand(milliseconds: 20)) == nil)
    }
  }
}
