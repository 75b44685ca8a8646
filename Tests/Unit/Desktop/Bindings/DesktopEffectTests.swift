import PeekPopProtocol
import Testing

@testable import PeekPopBindings

private let word = Target(word: "mice")

private func binding(_ name: String, on trigger: String = "peek", _ more: String = "") -> String {
  "[binding \(name)]\non = \(trigger)\nrun = true\n\(more)\n"
}

struct MatchingTests {
  @Test(arguments: [
    ("match-app = org.gnome.* firefox*", true), ("match-app = ORG.GNOME.TEXTEDITOR.desktop", true),
    ("match-app = firefox*", false), ("match-target = link, word", true), ("match-target = link file", false),
    ("match-modifiers = Control + Shift", true), ("match-modifiers = ctrl", false), ("match-modifiers = none", false),
    ("match-region = top-left", true), ("match-region = bottom, left", true), ("match-region = centre right", false),
    ("match-region = Top_Left", true), ("match-target = word\nmatch-app = other", false),
  ])
  func everyKeyMustMatch(keys: String, matches: Bool) throws {
    var timeline = try Timeline(binding("a", on: "release", keys))
    timeline.begin(at: spot(modifiers: [.ctrl, .shift]), on: word)
    timeline.send(.peek, at: 200, pan: Pan(dx: 0, dy: 0, x: 0.1, y: 0.1))
    timeline.send(.end, at: 300, reason: .released, pan: Pan(dx: 60, dy: 40, x: 0.5, y: 0.5))
    #expect(timeline.effects(at: 300).contains(matches ? "run a on mice" : "skip a"))
  }

  @Test(arguments: ["match-app = *", "match-target = word link file", "match-modifiers = none"])
  func whatTheDesktopCannotAnswerDoesNotMatch(key: String) throws {
    var timeline = try Timeline(binding("a", key + "\ntake-click = yes"))
    timeline.begin(at: Spot(pointer: nil), on: nil)
    timeline.send(.peek, at: 200)
    #expect(timeline.effects(at: 200) == ["peek", "skip a"])
  }

  @Test func onATouchscreenThePointerSaysNothing() throws {
    var timeline = try Timeline(binding("app", "match-app = *") + binding("any"), kind: .touchscreen)
    timeline.begin(at: spot(), on: word)
    timeline.send(.peek, at: 200)
    #expect(timeline.effects(at: 200) == ["peek", "skip app", "run any"])
  }
}

struct DesktopEffectTests {
  @Test func withoutABindingForTheDeviceNothingIsLookedAt() throws {
    for (kind, effects) in [(DeviceKind.pen, ["locate 1"]), (.touchpad, [])] {
      var timeline = try Timeline(binding("a", "match-kind = pen"), kind: kind)
      timeline.send(.begin, at: 0)
      #expect(timeline.effects(at: 0) == effects)
    }
  }

  @Test func theClickIsTakenAtThePeekForABindingThatRunsLater() throws {
    var timeline = try Timeline(binding("a", on: "release", "take-click = yes"))
    timeline.begin(at: spot(), on: Target())
    #expect(timeline.effects(at: 150) == [])
    timeline.send(.peek, at: 200)
    #expect(timeline.effects(at: 200) == ["peek", "take"])
    timeline.send(.end, at: 300, reason: .released)
    #expect(timeline.effects(at: 300) == ["release-after-peek", "run a", "finish"])
  }

  @Test func aHungAppCostsThePressItsTargetAndNothingElse() throws {
    let text = binding("app", "match-app = org.*\ntake-click = yes") + binding("word", "match-target = word")
    var timeline = try Timeline(text)
    timeline.begin(at: spot(), on: nil)
    timeline.send(.peek, at: 200)
    #expect(timeline.effects(at: 200) == ["peek", "take"])
    #expect(timeline.effects(at: 300) == ["run app"])
    #expect(timeline.tracker.deadline == 1_500_000)
    #expect(timeline.effects(at: 1500) == ["skip word"])
  }

  @Test func aCommandThatNamesTheWordWaitsForItButNoClickIsTakenAfterTheRelease() throws {
    var timeline = try Timeline(
      "[binding a]\non = peek\nmatch-target = word\ntake-click = yes\nrun = say ${PEEKPOP_WORD}")
    timeline.begin(at: spot(), on: nil)
    timeline.send(.peek, at: 200)
    timeline.send(.end, at: 300, reason: .released)
    #expect(timeline.effects(at: 300) == ["peek", "release-after-peek", "finish"])
    timeline.tracker.learn(word, ofPress: 1)
    #expect(timeline.effects(at: 700) == ["run a on mice"])
  }

  @Test(arguments: [
    (spot(), word, #"word("mice")"#), (spot(), Target(word: "a", link: "https://a"), #"link("https://a")"#),
    (spot(), Target(word: "a", file: "/a"), #"file("/a")"#), (spot(icon: "app"), Target(), #"appIcon(id: "app")"#),
  ])
  func forceClickPreviewsFollowsAndCommits(spot: Spot, target: Target, subject: String) throws {
    var timeline = try Timeline(Recipe.forceClick.section())
    timeline.begin(at: spot, on: target)
    #expect(timeline.effects(at: 10) == (target == word ? ["prepare mice"] : []))
    timeline.send(.peek, at: 200)
    #expect(timeline.effects(at: 200) == ["peek", "preview " + subject])
    for progress in [0.25, 0.5] { timeline.send(.progress, at: 300, progress: progress) }
    #expect(timeline.effects(at: 300) == ["follow 0.5"])
    timeline.send(.pop, at: 400)
    timeline.send(.end, at: 400, reason: .released)
    #expect(timeline.effects(at: 400) == ["pop", "commit", "release-after-pop", "finish"])
  }

  @Test func onAnythingElseForceClickLeavesTheClickAlone() throws {
    var timeline = try Timeline(Recipe.forceClick.section())
    timeline.begin(at: spot(), on: Target())
    for type in [EventType.peek, .progress, .pop] { timeline.send(type, at: 200) }
    #expect(timeline.effects(at: 200) == ["peek", "skip force-click", "pop"])
  }

  @Test func aClaimOrALostDaemonFreesTheDesktopAtOnce() throws {
    for isClaimed in [true, false] {
      var timeline = try Timeline(Recipe.forceClick.section())
      timeline.begin(at: spot(), on: word)
      timeline.send(.peek, at: 60)
      if isClaimed { timeline.send(.claimed, at: 70, claimed: true) } else { timeline.tracker.abandonPresses() }
      #expect(timeline.effects(at: 70) == ["cancel"])
      #expect(timeline.effects(at: 100) == [])
    }
  }

  @Test func aSecondPressTakesTheDesktopAndGetsNoneOfTheFirstOnesAnswers() throws {
    var timeline = try Timeline(binding("a", "take-click = yes"))
    timeline.begin(at: spot(), on: nil)
    timeline.send(.begin, at: 50, press: 2)
    #expect(timeline.effects(at: 50) == ["cancel", "locate 2"])
    timeline.tracker.learn(word, ofPress: 1)
    timeline.send(.peek, at: 200)
    #expect(timeline.effects(at: 200) == ["peek", "run a"])
  }
}

struct MenuChoiceTests {
  @Test(arguments: [(0.0, Int?.none), (4, nil), (-2.9, nil), (-3, 0), (-9, 1), (-500, 2), (.nan, nil)])
  func theFingerChoosesWhileThePointerIsFrozen(downMM: Double, row: Int?) {
    var menu = MenuChoice(rowCount: 3, isAbove: true)
    menu.travel(downMM: downMM)
    #expect(menu.row == row)
  }

  @Test func aPointerThatMovesHasTheLastWord() {
    var menu = MenuChoice(rowCount: 3, isAbove: false)
    menu.point(at: 2)
    menu.travel(downMM: 4)
    #expect(menu.row == 2)
    menu.point(at: 3)
    #expect(menu.row == nil)
  }
}

struct PreviewContentTests {
  @Test func aLinkShowsItsHostFirstAndHidesNothing() {
    let content = PreviewContent(
      link: "https://bank.example@evil.example/\u{202e}x", scheme: "https", host: "evil.example")
    #expect(content.popup.title == "evil.example")
    #expect(content.popup.paragraphs.map(\.text) == ["https://bank.example@evil.example/ x"])
    #expect(content.pop == .open)
  }

  @Test(arguments: ["javascript", "file", "ssh", nil])
  func onlyWebAndEmailLinksOpen(scheme: String?) {
    #expect(PreviewContent(link: "x:y", scheme: scheme, host: nil).pop == nil)
  }

  @Test func aFolderListsItsFirstNames() {
    let popup = PreviewContent(folder: "a", icon: nil, names: (1...14).map(String.init)).popup
    #expect(popup.subtitle == "14 items")
    #expect(popup.paragraphs.map(\.text) == [(1...12).map(String.init).joined(separator: "\n"), "and 2 more"])
  }

  @Test func anAppWithoutActionsHasNoMenu() {
    #expect(PreviewContent(actions: []) == nil)
    #expect(PreviewContent(actions: [["id": "new", "title": "New"]])?.popup.rows == [.init(title: "New")])
  }
}
