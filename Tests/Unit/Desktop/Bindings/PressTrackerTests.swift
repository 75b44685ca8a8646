import PeekPopProtocol
import Testing

@testable import PeekPopBindings

struct PressTrackerTests {
  private var timeline: Timeline

  init() throws { timeline = try Timeline() }

  @Test mutating func stepsWaitUntil100MillisecondsAfterBegin() {
    timeline.send(.begin, at: 1000)
    #expect(timeline.tracker.deadline == nil)
    timeline.send(.peek, at: 1060)
    timeline.send(.end, at: 1080, reason: .released)
    #expect(timeline.tracker.deadline == 1_100_000)
    #expect(timeline.effects(at: 1099) == [])
    #expect(timeline.effects(at: 1100) == ["peek", "release-after-peek"])
    #expect(timeline.tracker.deadline == nil)
  }

  @Test mutating func laterStepsAreDueAtOnceAndComeOnce() {
    timeline.send(.begin, at: 0)
    for type in [EventType.peek, .progress, .peek, .pop, .progress, .pop] { timeline.send(type, at: 300) }
    #expect(timeline.effects(at: 300) == ["peek", "pop"])
    for _ in 0..<2 { timeline.send(.end, at: 9000, reason: .released) }
    #expect(timeline.effects(at: 9000) == ["release-after-pop"])
  }

  @Test mutating func aSharpClickGivesNothing() {
    timeline.send(.begin, at: 0)
    timeline.send(.end, at: 40, reason: .released)
    #expect(timeline.effects(at: 500) == [])
  }

  @Test(arguments: EndReason.allCases.filter { $0 != .released } + [nil])
  mutating func aCancelledPressHasNoRelease(reason: EndReason?) {
    timeline.send(.begin, at: 0)
    timeline.send(.peek, at: 200)
    #expect(timeline.effects(at: 200) == ["peek"])
    timeline.send(.end, at: 300, reason: reason)
    #expect(timeline.effects(at: 300) == [])
  }

  @Test mutating func aClaimDropsAPeekThatIsWaitingButNotAnotherPress() {
    for press in [1, 2] {
      timeline.send(.begin, at: 0, press: press)
      timeline.send(.peek, at: 60, press: press)
    }
    timeline.send(.claimed, at: 99, claimed: true)
    timeline.send(.end, at: 100, press: 2, reason: .released)
    #expect(timeline.effects(at: 100) == ["peek", "release-after-peek"])
  }

  @Test mutating func aLateClaimDropsTheRest() {
    timeline.send(.begin, at: 0)
    timeline.send(.peek, at: 200)
    #expect(timeline.effects(at: 200) == ["peek"])
    timeline.send(.pop, at: 300, claimed: true)
    timeline.send(.end, at: 400, reason: .released, claimed: true)
    #expect(timeline.effects(at: 400) == [])
  }

  @Test mutating func aLockDropsAPeekThatIsWaiting() {
    timeline.send(.begin, at: 0)
    timeline.send(.peek, at: 60)
    timeline.send(.end, at: 70, reason: .sessionChanged)
    #expect(timeline.effects(at: 100) == [])
  }

  @Test mutating func aPressDoesNotCarryOverToAnotherDaemon() {
    timeline.send(.begin, at: 0)
    timeline.send(.peek, at: 200)
    #expect(timeline.effects(at: 200) == ["peek"])
    timeline.send(.ready, at: 300)
    timeline.send(.end, at: 400, reason: .released)
    timeline.send(.begin, at: 500)
    timeline.send(.peek, at: 600)
    #expect(timeline.effects(at: 600) == ["peek"])
  }

  @Test mutating func aStepKeepsADeviceThatHasSinceGone() {
    timeline.send(.begin, at: 0)
    timeline.send(.peek, at: 60)
    timeline.send(.deviceRemoved, at: 70)
    let step = Step(trigger: .peek, event: Event(.peek, time: 60_000, device: "pad", press: 1), device: device())
    #expect(timeline.tracker.takeEffects(now: 100_000) == [.reach(step)])
  }

  @Test(arguments: [301, 5000])
  mutating func aPressThatWasOverBeforeTheAgentHeardOfItDoesNothing(arrival: Microseconds) {
    timeline.send(.begin, at: 0, arrival: arrival)
    timeline.send(.peek, at: 200, arrival: arrival)
    timeline.send(.end, at: 300, arrival: arrival, reason: .released)
    #expect(timeline.effects(at: arrival + 100) == [])
  }

  @Test mutating func norDoesAReleaseThatWaitedWhileTheAgentWasStopped() {
    timeline.send(.begin, at: 0)
    timeline.send(.peek, at: 200)
    #expect(timeline.effects(at: 200) == ["peek"])
    timeline.send(.end, at: 300, arrival: 801, reason: .released)
    #expect(timeline.effects(at: 801) == [])
  }

  @Test mutating func norAStepThatWasHeldBackWhenItStopped() {
    timeline.send(.begin, at: 0)
    timeline.send(.peek, at: 60)
    #expect(timeline.effects(at: 5000) == [])
  }
}
