import Testing

@testable import PeekPopTargets

private func folder(_ folders: String?..., title: String) -> String? {
  ShellFolder.choose(among: folders, title: title, home: "/home/me")
}

@Test func theTitlePicksAmongShells() {
  #expect(folder("/srv", "/srv", title: "vim") == "/srv")
  #expect(folder("/srv", "/home/me/a", title: "me@laptop: ~/a") == "/home/me/a")
  #expect(folder("/srv", "/home/me", title: "me@laptop:/srv") == "/srv")
}

@Test func doubtGivesNoFolder() {
  #expect(folder("/srv", "/home/me/a", title: "vim") == nil)
  #expect(folder("/srv", nil, title: "me@server: /srv") == nil)
  #expect(folder(nil, title: "ssh") == nil)
  #expect(folder(title: "") == nil)
}
