import PeekPopModel
import PeekPopProtocol
import Testing

private func forceClick(on hit: Hit.Content?) throws -> Timeline { try Timeline(section(.forceClick), on: hit) }

struct ForceClickTests {
  @Test func aWordIsShownAtThePeekAndInFullAtThePop() throws {
    let timeline = try forceClick(on: .mice)
    timeline.peek()
    #expect(timeline.world.log == ["peek", "show mice", "take"])
    timeline.send(.progress, at: 300, progress: 0.5)
    timeline.send(.pop, at: 400)
    timeline.send(.end, at: 400, reason: .released)
    #expect(
      timeline.effects(until: 400).suffix(5) == [
        "progress 0.5", "pop", "show all of mice to stay", "release-after-pop", "end",
      ])
  }

  @Test(arguments: [(Hit.Content.webLink, "https://a/"), (.file("/a"), "/a")])
  func aLinkOrAFileIsShownOnceItsClickIsCancelledAndOpenedOnce(hit: Hit.Content, name: String) throws {
    let timeline = try forceClick(on: hit)
    timeline.peek()
    #expect(timeline.effects(until: 200).suffix(2) == ["take", "show " + name])
    timeline.send(.pop, at: 300)
    timeline.send(.end, at: 400, reason: .released)
    #expect(timeline.effects(until: 5000) == ["pop", "hide", "launch " + name, "release-after-pop", "end"])
  }

  @Test(arguments: [(Hit.Content.webLink, []), (.file("/a"), []), (.mice, ["show mice"])])
  func whereTheClickCannotBeCancelledOnlyAWordPeeks(hit: Hit.Content, actions: [String]) throws {
    let timeline = try forceClick(on: hit)
    timeline.world.canCancelClick = false
    timeline.peek()
    timeline.send(.pop, at: 390)
    #expect(
      timeline.effects(until: 389).filter { $0.hasPrefix("show ") && !$0.hasSuffix("stay") || $0.hasPrefix("launch") }
        == actions)
  }

  @Test func aLinksClickIsTakenWhateverTheFileSays() throws {
    let timeline = try Timeline("[binding a]\non = pop\nrun = peekpop-agent --do force-click", on: .webLink)
    timeline.peek()
    #expect(timeline.effects(until: 200) == ["peek", "take", "show https://a/"])
  }

  @Test(arguments: [(Hit.Content.webLink, true), (.mice, false)])
  func inAnX11AppTheClickOnTextIsLeftAlone(hit: Hit.Content, isTaken: Bool) throws {
    for text in [section(.forceClick), section(.middleClick)] {
      let timeline = try Timeline(text, on: hit)
      timeline.world.location.window?.isX11 = true
      timeline.peek()
      #expect(timeline.effects(until: 300).contains("take") == isTaken)
    }
  }

  @Test(arguments: [(0, 299, false), (0, 300, true), (50, 349, false), (50, 350, true), (900, 400, false)])
  func aPopOpensOnlyACardThatHasBeenVisibleFor100Milliseconds(paint: Microseconds, pop: Microseconds, opens: Bool)
    throws
  {
    let timeline = try forceClick(on: .webLink)
    timeline.world.delays.paint = paint
    timeline.peek()
    timeline.send(.pop, at: pop)
    #expect(timeline.effects(until: 5000).contains("launch https://a/") == opens)
  }

  @Test func aPopThatTheAgentHearsLateCountsFromWhenItWasMade() throws {
    let timeline = try forceClick(on: .webLink)
    timeline.peek()
    timeline.send(.pop, at: 250, arrival: 600)
    #expect(!timeline.effects(until: 5000).contains("launch https://a/"))
  }

  @Test func aCardThatCouldNotBeShownOpensNothing() throws {
    let timeline = try forceClick(on: .file("/a"))
    timeline.world.canShow = false
    timeline.peek()
    timeline.send(.pop, at: 900)
    #expect(!timeline.effects(until: 5000).contains("launch /a"))
  }

  @Test func anEarlyPopOnAWordWaitsForItsCardToBeSeen() throws {
    let timeline = try forceClick(on: .mice)
    timeline.world.delays.card = 250
    timeline.peek()
    timeline.send(.pop, at: 210)
    #expect(timeline.effects(until: 349) == ["peek", "take", "pop", "show mice"])
    #expect(timeline.effects(until: 600) == ["show all of mice to stay"])
  }

  @Test func aLineWithMoreThanTheRecipeRunsInPlaceOfOpening() throws {
    let timeline = try Timeline("[binding a]\non = peek\nrun = peekpop-agent --do force-click; echo", on: .webLink)
    timeline.peek()
    timeline.send(.pop, at: 400)
    #expect(timeline.effects(until: 400) == ["peek", "take", "show https://a/", "pop", "hide", "run a on mice"])
  }

  @Test func onAnythingElseTheClickIsLeftAlone() throws {
    let timeline = try forceClick(on: nil)
    timeline.peek()
    for type in [EventType.progress, .pop] { timeline.send(type, at: 400) }
    timeline.send(.end, at: 500, reason: .released)
    #expect(timeline.effects(until: 500) == ["peek", "skip force-click", "pop", "release-after-pop", "end"])
  }

  @Test func aMenuTakesTheClickOnlyIfItHasRowsAndRunsTheRowAtTheRelease() throws {
    for (app, effects) in [("idle", []), ("mail", ["show mail", "take", "row 0", "row 1", "launch b"])] {
      let timeline = try forceClick(on: nil)
      timeline.world.location = PointerLocation(pointer: Point(1, 1), iconAppID: app)
      timeline.peek()
      timeline.send(.progress, at: 300, pan: Pan(dx: 0, dy: -4, x: 0, y: 0))
      timeline.world.onEvent(.pointedAt(row: 1))
      timeline.send(.end, at: 400, reason: .released)
      #expect(timeline.effects(until: 400).filter { !["peek", "release-after-peek", "end"].contains($0) } == effects)
    }
  }

  @Test func aMenuStaysAfterTheReleaseAndIsChosenFromWithTheKeys() throws {
    let timeline = try forceClick(on: nil)
    timeline.world.location = PointerLocation(pointer: Point(1, 1), iconAppID: "mail")
    #expect(timeline.actions() == ["show mail", "show mail to stay"])
    for event in [SurfaceEvent.key(.up), .key(.up), .activated] { timeline.world.onEvent(event) }
    #expect(timeline.effects(until: 6000) == ["row 0", "row 1", "launch b", "hide"])
  }
}

struct SlowAppTests {
  private func slow(_ hit: Result<Hit.Content, Miss>) throws -> Timeline {
    let timeline = try forceClick(on: nil)
    timeline.world.hit = hit
    timeline.world.delays.hit = 600
    timeline.peek()
    #expect(timeline.effects(until: 200) == ["peek", "take"])
    return timeline
  }

  @Test func aLinkThatIsLetGoBeforeTheAnswerIsNotFollowed() throws {
    let timeline = try slow(.success(.webLink))
    timeline.send(.pop, at: 300)
    timeline.send(.end, at: 400, reason: .released)
    #expect(timeline.effects(until: 5000) == ["pop", "release-after-pop", "end"])
  }

  @Test func aLateCardIsShownButAnEarlierPopDoesNotOpenIt() throws {
    let timeline = try slow(.success(.webLink))
    timeline.send(.pop, at: 300)
    #expect(timeline.effects(until: 5000) == ["pop", "show https://a/"])
  }

  @Test(arguments: [(false, 0.0, true), (true, 0, false), (false, 9, false)])
  func aButtonGetsItsClickBack(isTimeout: Bool, travel: Double, isGivenBack: Bool) throws {
    let timeline = try slow(.failure(Miss("no", isTimeout: isTimeout)))
    timeline.send(.end, at: 700, reason: .released, pan: Pan(dx: travel, dy: 0, x: 0, y: 0))
    #expect(timeline.effects(until: 700).contains("give back") == isGivenBack)
  }
}

struct ShortcutTests {
  @Test func theCardStaysAndEnterDoesWhatAPopWould() throws {
    let timeline = try Timeline(on: .webLink)
    timeline.session.handle([.shortcut])
    #expect(timeline.effects(until: 50) == ["locate", "read", "show https://a/ to stay", "end"])
    timeline.world.onEvent(.activated)
    #expect(timeline.effects(until: 500) == [])
    timeline.world.onEvent(.activated)
    #expect(timeline.effects(until: 500) == ["hide", "launch https://a/"])
  }

  @Test func itHeedsALockAndAnAppThatIsLeftAlone() throws {
    for text in ["", section(.nothing, "match-app = org.gnome.*")] {
      let timeline = try Timeline(text, on: .mice)
      timeline.world.refusal = text.isEmpty ? Miss("the screen is locked") : nil
      timeline.session.handle([.shortcut])
      #expect(timeline.effects(until: 5000) == ["locate", "end"])
    }
  }
}

struct ExplanationTests {
  private func explanation(of timeline: Timeline) -> [String] {
    var lines: [String] = []
    timeline.session.explainNext { lines = $0 }
    _ = timeline.actions()
    return lines.map { $0.split(separator: " ").joined(separator: " ") }
  }

  @Test func eachStepHasItsTimeAndNoneHasWhatWasRead() throws {
    let timeline = try forceClick(on: .mice)
    timeline.world.delays = (place: 2, hit: 10, card: 3, paint: 16)
    #expect(
      explanation(of: timeline) == [
        "0.0 ms trigger a press begins on Magic Trackpad", "2.0 ms place org.gnome.TextEditor",
        "12.0 ms hit text, from a fake",
        "12.0 ms subject a word", "15.0 ms card ready", "200.0 ms trigger peek", "200.0 ms binding force-click acts",
        "200.0 ms click cancelled", "216.0 ms surface the card is visible", "400.0 ms trigger release-after-peek",
      ])
  }

  @Test func aPressThatGivesNothingSaysWhy() throws {
    #expect(try explanation(of: forceClick(on: nil)).contains("0.0 ms hit nothing: there is no text at the pointer"))
    #expect(try explanation(of: Timeline()).contains("0.0 ms binding nothing: no binding is for this device"))
    let paused = try forceClick(on: .mice)
    paused.session.isPaused = { true }
    #expect(explanation(of: paused).last == "0.0 ms trigger dropped: the agent is paused")
  }
}

@Test func aFileIsOpenedInTheDwellAndNoSooner() throws {
  let timeline = try Timeline(section(.forceClick), on: .file("/notes"))
  timeline.send(.begin, at: 0)
  timeline.send(.progress, at: 150, progress: 0.99)
  #expect(timeline.effects(until: 299) == ["locate", "read"])
  timeline.send(.progress, at: 300, progress: 1)
  timeline.send(.end, at: 350, reason: .released)
  #expect(timeline.effects(until: 5000) == ["open the disk", "end"])
}

@Test func anAppIsAskedForItsLayoutWhileThePointerIsNotKnown() throws {
  let timeline = try Timeline(section(.forceClick), on: .mice, world: LatePointerWorld())
  timeline.world.location.pointer = nil
  timeline.send(.begin, at: 0)
  #expect(timeline.effects(until: 199) == ["locate", "learn layout"])
  timeline.send(.peek, at: 200)
  #expect(timeline.effects(until: 400) == ["interrupt", "peek", "take", "read", "show mice"])
}
