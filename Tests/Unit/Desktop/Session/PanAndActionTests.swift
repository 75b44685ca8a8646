import PeekPopModel
import PeekPopProtocol
import PeekPopRuntime
import PeekPopSystem
import Testing

extension Timeline {
  fileprivate init(peekingAt hit: Hit.Content, _ more: String = "") throws {
    try self.init(section(.forceClick) + more, on: hit)
    world.folder = ["/a", "/b", "/c", "/d", "/e", "/f", "/g", "/h"]
    peek()
    _ = effects(until: 250)
  }

  fileprivate func slide(right: Double = 0, up: Double = 0, at time: Microseconds) {
    send(.progress, at: time, pan: Pan(dx: right, dy: -up, x: 0.5, y: 0.5))
  }

  /// What the user would notice.
  fileprivate func seen(until time: Microseconds) -> [String] {
    effects(until: time).filter { ["show", "launch", "copy", "run", "hide"].contains(where: $0.hasPrefix) }
  }

  fileprivate func input(_ events: SurfaceEvent...) -> [String] {
    events.flatMap { event in
      world.onEvent(event)
      return seen(until: world.clock.now / 1000 + 1)
    }
  }
}

struct PanAndActionTests {
  @Test func thePopOpensTheNeighbourThatWasPannedTo() throws {
    let timeline = try Timeline(peekingAt: .file("/c"))
    timeline.slide(right: 2.9, at: 300)
    #expect(timeline.seen(until: 300) == [])
    timeline.slide(right: 3.1, at: 310)
    timeline.slide(right: -4, at: 320)
    #expect(timeline.seen(until: 330) == ["show /d, 4 of 8", "show /b, 2 of 8"])
    timeline.send(.pop, at: 500)
    #expect(timeline.seen(until: 500) == ["hide", "launch /b"])
  }

  @Test func aPopOpensNoNeighbourThatHasOnlyJustAppeared() throws {
    let timeline = try Timeline(peekingAt: .file("/c"))
    timeline.slide(right: 4, at: 600)
    timeline.send(.pop, at: 650)
    #expect(timeline.seen(until: 2000) == ["show /d, 4 of 8"])
  }

  @Test(arguments: [true, false]) func aSlideDoesNotDragASelectionAway(isSelected: Bool) throws {
    var passage = Passage(before: "", after: "mice")
    passage.selection = isSelected ? 0..<4 : nil
    let timeline = try Timeline(section(.forceClick), on: .text(passage))
    timeline.world.location.window?.isX11 = true
    timeline.peek()
    #expect(!timeline.effects(until: 250).contains("take"))
    timeline.slide(right: 2, at: 300)
    #expect(timeline.effects(until: 300).contains("take") == isSelected)
  }

  @Test func aDocumentIsPannedByItsPages() throws {
    let timeline = try Timeline(peekingAt: .file("/a.pdf"))
    for (time, travel) in zip(Microseconds(300)..., [5.9, 6.1, 40]) { timeline.slide(right: travel, at: time) }
    #expect(timeline.seen(until: 400) == ["show /a.pdf 1, 2 of 3", "show /a.pdf 2, 3 of 3"])
  }

  @Test func slidingUpRevealsActionsThatStayAndIgnoreThePop() throws {
    let timeline = try Timeline(
      peekingAt: .file("/c"),
      "[action mine]\nmatch-target = file\nrun = true\n[action x]\nmatch-target = word\nrun = true")
    timeline.slide(right: 4, up: 9.9, at: 300)
    timeline.slide(right: 4, up: 10, at: 310)
    timeline.slide(right: 20, up: 6, at: 320)
    timeline.send(.pop, at: 500)
    timeline.send(.end, at: 600, reason: .released)
    let rows = "[Open With|Copy|Show in Folder|mine]"
    #expect(
      timeline.seen(until: 700) == ["show /d, 4 of 8", "show /d, 4 of 8 \(rows)", "show /d, 4 of 8 \(rows) to stay"])
    #expect(timeline.input(.chose(row: 3)) == ["run mine on /d", "hide"])
    #expect(timeline.input(.chose(row: 3), .activated) == [])
  }

  @Test func slidingBackHidesThemAndTheCardGoesWithThePress() throws {
    let timeline = try Timeline(peekingAt: .webLink)
    timeline.slide(up: 12, at: 300)
    timeline.slide(up: 4, at: 310)
    timeline.send(.end, at: 600, reason: .released)
    #expect(timeline.seen(until: 700) == ["show https://a/ [Copy|Open in a Private Window]", "show https://a/"])
  }

  @Test func afterTheShortcutTheKeysPanAndChoose() throws {
    let timeline = try Timeline(on: .file("/a"))
    timeline.world.folder = ["/a", "/b"]
    timeline.session.handle([.shortcut])
    _ = timeline.seen(until: 200)
    #expect(timeline.input(.key(.right)) == ["show /b, 2 of 2 to stay"])
    #expect(timeline.input(.key(.down), .key(.right)).last == "show /b, 2 of 2 [Viewer|Open With] to stay")
    #expect(timeline.input(.key(.left), .key(.down), .activated).suffix(2) == ["copy file(\"/b\")", "hide"])
  }

  @Test func aSlowCardFillsInAndIsCancelledAtTheRelease() throws {
    for (release, shown) in [(Microseconds(2000), ["show /slow"]), (500, [])] {
      let timeline = try Timeline(peekingAt: .file("/slow"))
      timeline.send(.end, at: release, reason: .released)
      #expect(timeline.seen(until: release) == shown && timeline.world.clock.isIdle)
    }
  }

  @Test func aSavedWordStaysText() throws {
    try inFolder { folder in
      let path = folder + "/new/words.txt"
      try Flashcards.append(word: "=1", meanings: ["<b>a</b>", "b\tc"], sentence: "\"[sound:x]\n{{c1::y}}", to: path)
      try Flashcards.append(word: "#a-b", meanings: [], sentence: "", to: path)
      #expect(
        String(decoding: try Files.read(path, limit: 999), as: UTF8.self) == """
          #separator:tab
          #html:true
          #columns:Word\tMeaning\tSentence
          &#61;1\t&#60;b&#62;a&#60;/b&#62;<br>b c\t&#34;&#91;sound:x] &#123;&#123;c1::y}}
          &#35;a-b\t\t

          """)
    }
  }
}
