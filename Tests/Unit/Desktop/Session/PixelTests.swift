import PeekPopModel
import Testing

private func silentApp(showing word: String?, _ more: String = "") throws -> Timeline {
  let timeline = try Timeline(section(.forceClick) + more)
  timeline.world.hit = .failure(Miss("the app is not on the bus", recourse: .pixels))
  timeline.world.wordInPixels = word
  return timeline
}

@Test func aSilentAppIsNotCapturedWhileThePeekIsInDoubt() throws {
  let timeline = try silentApp(showing: "mice")
  timeline.send(.begin, at: 0)
  timeline.send(.progress, at: 120, progress: 0.99)
  #expect(timeline.effects(until: 199) == ["locate", "read"])
  timeline.send(.peek, at: 200)
  let effects = timeline.effects(until: 400)
  #expect(
    effects.filter { ["capture", "show mice", "take"].contains($0) }.sorted() == ["capture", "show mice", "take"])
}

@Test func pixelsAreReadOnceDuringTheDwellAndShownOnlyAtThePeek() throws {
  let timeline = try silentApp(showing: "mice")
  timeline.send(.begin, at: 0)
  timeline.send(.progress, at: 200, progress: 1)
  timeline.send(.progress, at: 210, progress: 1)
  #expect(timeline.effects(until: 299) == ["locate", "read", "capture"])
  timeline.send(.peek, at: 300)
  #expect(timeline.effects(until: 300) == ["peek", "show mice", "take"])
}

@Test func aPressThatAnAppClaimsInItsDwellIsNotCaptured() throws {
  let timeline = try silentApp(showing: "mice")
  timeline.send(.begin, at: 0)
  timeline.send(.progress, at: 10, progress: 1)
  timeline.send(.claimed, at: 90)
  #expect(timeline.effects(until: 5000) == ["locate", "read", "end"])
}

@Test func anOrdinaryClickIsNotCaptured() throws {
  let timeline = try silentApp(showing: "mice")
  timeline.send(.begin, at: 0)
  timeline.send(.end, at: 150, reason: .released)
  #expect(timeline.effects(until: 5000) == ["locate", "read", "end"])
}

@Test func anUnsureReadingLeavesTheClickAlone() throws {
  let timeline = try silentApp(showing: nil)
  timeline.peek()
  #expect(timeline.effects(until: 1000) == ["capture", "peek", "skip force-click"])
}

/// A terminal would open it at the click.
@Test(arguments: ["", "https://one.example/", "/etc/passwd", "photo.jpg"])
func anAddressInPixelsGetsNoCardAndNoClick(reading: String) throws {
  let timeline = try silentApp(showing: reading)
  timeline.peek()
  timeline.send(.end, at: 600, reason: .released)
  #expect(
    timeline.effects(until: 1000).drop { $0 != "peek" } == [
      "peek", "skip force-click", "take", "release-after-peek", "end",
    ])
}

@Test func aWordInThePixelsOfAnX11WindowLosesItsClick() throws {
  let timeline = try silentApp(showing: "mice")
  timeline.world.location = place(isX11: true)
  timeline.peek()
  #expect(timeline.effects(until: 1000).contains("take"))
}

@Test func whatMayNotBeReadIsNotCaptured() throws {
  let timeline = try silentApp(showing: "mice")
  timeline.world.hit = .failure(Miss("a password field is never read"))
  timeline.peek()
  #expect(!timeline.effects(until: 1000).contains("capture"))
}

@Test(arguments: [Set<Modifier>(), [.ctrl]])
func aViewThatTellsOnlyItsSelectionIsAskedAgainAfterAPlainClick(modifiers: Set<Modifier>) throws {
  let timeline = try Timeline(section(.forceClick))
  timeline.world.hit = .failure(Miss("this view tells only what is clicked", recourse: .click))
  timeline.world.selected = .file("/notes")
  timeline.world.location.modifiers = modifiers
  timeline.send(.begin, at: 0)
  #expect(timeline.effects(until: 199) == ["locate", "read"])
  timeline.send(.peek, at: 200)
  #expect(timeline.effects(until: 400).contains("show /notes") == modifiers.isEmpty)
}
