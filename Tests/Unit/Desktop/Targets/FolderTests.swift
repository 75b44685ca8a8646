import Testing

@testable import PeekPopTargets

private let disk: Set = [
  "/home/me/x", "/home/me/a/Docs/x", "/home/me/b/Docs/x", "/home/me/a/Docs/in", "/home/me/a/Docs/in/x",
  "/home/me/a/Docs/in/y", "/media/stick/a/Docs/x", "/home/me/é #/x", "/x",
]
private var folders: Folders { Folders(exists: disk.contains, isRoot: ["/", "/home/me", "/media/stick"].contains) }

private func file(_ names: String..., crumbs: [String], open: String...) -> String? {
  folders.file(at: names, crumbs: crumbs, locations: open.map { $0.hasPrefix("/") ? "file://" + $0 : $0 })
}

@Test func thePathBarPicksAmongTabs() {
  #expect(file("x", crumbs: ["Home", "b", "Docs"], open: "/home/me/a/Docs", "/home/me/b/Docs") == "/home/me/b/Docs/x")
  #expect(file("x", crumbs: ["Home"], open: "/home/me/a/Docs", "/home/me") == "/home/me/x")
  #expect(file("x", crumbs: ["Home", "é #"], open: "/home/me/%C3%A9%20%23", "trash:///") == "/home/me/é #/x")
  #expect(file("x", crumbs: ["Debian"], open: "/") == "/x")
  #expect(file("in", "x", crumbs: ["Home", "a", "Docs"], open: "/home/me/a/Docs") == "/home/me/a/Docs/in/x")
}

@Test func aLabelMayEndInTheKindOfItsFile() {
  #expect(file("x. Datei", crumbs: ["Home"], open: "/home/me") == "/home/me/x")
  let both = Folders(exists: ["/Mr", "/Mr. Smith"].contains, isRoot: { $0 == "/" })
  #expect(both.file(at: ["Mr. Smith. File"], crumbs: ["Debian"], locations: ["file:///"]) == "/Mr. Smith")
  #expect(both.file(at: ["Mr. Smith"], crumbs: ["Debian"], locations: ["file:///"]) == nil)
}

@Test func doubtGivesNoFile() {
  #expect(file("x", crumbs: ["Home", "a", "Docs"], open: "/home/me/a/Docs", "/media/stick/a/Docs") == nil)
  #expect(file("x", crumbs: ["Trash"], open: "/home/me", "trash:///") == nil)
  #expect(file("x", crumbs: ["Server", "a", "Docs"], open: "/home/me/a/Docs", "sftp://server/a/Docs") == nil)
  #expect(file("x", crumbs: [], open: "/home/me") == nil)
  #expect(file("gone", crumbs: ["Home"], open: "/home/me") == nil)
  #expect(file("a/Docs/x", crumbs: ["Home"], open: "/home/me") == nil)
}

@Test func aRowBelowAnExpandedFolderMayBeInIt() {
  #expect(folders.file(named: "x", in: "/home/me/a/Docs", belowExpanded: []) == "/home/me/a/Docs/x")
  #expect(folders.file(named: "y", in: "/home/me/a/Docs", belowExpanded: ["in"]) == "/home/me/a/Docs/in/y")
  #expect(folders.file(named: "x", in: "/home/me/a/Docs", belowExpanded: ["in"]) == nil)
}

@Test(arguments: [
  ("in a grid layout in location file:///home/me/My Docs", "/home/me/My Docs"), ("Ort: file:///100%25 %23", "/100% #"),
  ("位于file:///srv", "/srv"), ("in location filenamesearch:?search=a file:///srv", nil), ("in location trash:/", nil),
  ("in location sftp://server/srv", nil), ("", nil), ("file:///home/me/My Docs konumunda", "/home/me/My Docs"),
])
func readsDolphinsDescription(sentence: String, folder: String?) {
  let disk: Set = ["/home/me/My", "/home/me/My Docs", "/100% #", "/srv"]
  #expect(Folders(exists: disk.contains).folder(in: sentence) == folder)
}
