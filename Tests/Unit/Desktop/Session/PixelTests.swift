import PeekPopModel
import Testing

private func silentApp(showing word: String?, _ more: String = "") throws -> Timeline {
  let timeline = try Timeline(section(.forceClick) + more)
  timeline.world.hit = .failure(Miss("the app is not on the bus", allowsPixels: true))
  timeline.world.wordInPixels = word
  return timeline
}

@Test func aSilentAppIsCapturedOnlyAtThePeek() throws {
  let timeline = try silentApp(showing: "mice")
  timeline.send(.begin, at: 0)
  #expect(timeline.effects(until: 199) == ["locate", "read"])
  timeline.send(.peek, at: 200)
  let effects = timeline.effects(until: 400)
  #expect(
    effects.filter { ["capture", "show mice", "take"].contains($0) }.sorted() == ["capture", "show mice", "take"])
}

@Test func anOrdinaryClickIsNotCaptured() throws {
  let timeline = try silentApp(showing: "mice")
  timeline.send(.begin, at: 0)
  timeline.send(.end, at: 150, reason: .released)
  #expect(timeline.effects(until: 5000) == ["locate", "read", "end"])
}

@Test(arguments: [nil, "https://one.example/", "/etc/passwd", "photo.jpg"])
func pixelsGiveAWordOrLeaveTheClickAlone(reading: String?) throws {
  let timeline = try silentApp(showing: reading)
  timeline.peek()
  let effects = timeline.effects(until: 1000)
  #expect(effects.contains("capture"))
  #expect(!effects.contains { $0 == "take" || $0.hasPrefix("show") })
}

@Test func whatMayNotBeReadIsNotCaptured() throws {
  let (password, x11) = (try silentApp(showing: "mice"), try silentApp(showing: "mice"))
  password.world.hit = .failure(Miss("a password field is never read"))
  x11.world.location = place(isX11: true)
  for timeline in [password, x11] {
    timeline.peek()
    #expect(!timeline.effects(until: 1000).contains("capture"))
  }
}
