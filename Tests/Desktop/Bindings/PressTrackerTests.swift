import PeekPopBindings
import PeekPopProtocol
import Testing

/// A tracker on a clock of milliseconds.
private struct Timeline {
  var tracker = PressTracker()

  mutating func send(
    _ type: EventType, at time: Microseconds, press: Int = 1, reason: EndReason? = nil, claimed: Bool = false
  ) {
    let event = Event(type, time: 0, device: "pad", press: press, claimed: claimed, reason: reason)
    tracker.handle(event, now: time * 1000)
  }

  mutating func triggers(at time: Microseconds) -> [Trigger] { tracker.takeSteps(now: time * 1000).map(\.trigger) }
}

struct PressTrackerTests {
  @Test func stepsWaitUntil100MillisecondsAfterBegin() {
    var timeline = Timeline()
    timeline.send(.begin, at: 1000)
    #expect(timeline.tracker.deadline == nil)
    timeline.send(.peek, at: 1060)
    timeline.send(.end, at: 1080, reason: .released)
    #expect(timeline.tracker.deadline == 1_100_000)
    #expect(timeline.triggers(at: 1099) == [])
    #expect(timeline.triggers(at: 1100) == [.peek, .releaseAfterPeek])
    #expect(timeline.tracker.deadline == nil)
  }

  @Test func laterStepsAreDueAtOnceAndComeOnce() {
    var timeline = Timeline()
    timeline.send(.begin, at: 0)
    for type in [EventType.peek, .progress, .peek, .pop, .progress, .pop] { timeline.send(type, at: 300) }
    #expect(timeline.triggers(at: 300) == [.peek, .pop])
    for _ in 0..<2 { timeline.send(.end, at: 400, reason: .released) }
    #expect(timeline.triggers(at: 400) == [.releaseAfterPop])
  }

  @Test func aSharpClickGivesNothing() {
    var timeline = Timeline()
    timeline.send(.begin, at: 0)
    timeline.send(.end, at: 40, reason: .released)
    #expect(timeline.triggers(at: 500) == [])
  }

  @Test(arguments: EndReason.allCases.filter { $0 != .released } + [nil])
  func aCancelledPressHasNoRelease(reason: EndReason?) {
    var timeline = Timeline()
    timeline.send(.begin, at: 0)
    timeline.send(.peek, at: 200)
    #expect(timeline.triggers(at: 200) == [.peek])
    timeline.send(.end, at: 300, reason: reason)
    #expect(timeline.triggers(at: 300) == [])
  }

  @Test func aClaimDropsAPeekThatIsWaitingButNotAnotherPress() {
    var timeline = Timeline()
    for press in [1, 2] {
      timeline.send(.begin, at: 0, press: press)
      timeline.send(.peek, at: 60, press: press)
    }
    timeline.send(.claimed, at: 99, claimed: true)
    timeline.send(.end, at: 100, reason: .released, claimed: true)
    #expect(timeline.tracker.takeSteps(now: 100_000).map(\.event.press) == [2])
  }

  @Test func aLateClaimDropsTheRest() {
    var timeline = Timeline()
    timeline.send(.begin, at: 0)
    timeline.send(.peek, at: 200)
    #expect(timeline.triggers(at: 200) == [.peek])
    timeline.send(.pop, at: 300, claimed: true)
    timeline.send(.end, at: 400, reason: .released, claimed: true)
    #expect(timeline.triggers(at: 400) == [])
  }

  @Test func aLockDropsAPeekThatIsWaiting() {
    var timeline = Timeline()
    timeline.send(.begin, at: 0)
    timeline.send(.peek, at: 60)
    timeline.send(.end, at: 70, reason: .sessionChanged)
    #expect(timeline.triggers(at: 100) == [])
  }

  @Test func aPressDoesNotCarryOverToAnotherDaemon() {
    var timeline = Timeline()
    timeline.send(.begin, at: 0)
    timeline.send(.peek, at: 200)
    #expect(timeline.triggers(at: 200) == [.peek])
    timeline.send(.ready, at: 300)
    timeline.send(.end, at: 400, reason: .released)
    timeline.send(.begin, at: 500)
    timeline.send(.peek, at: 600)
    #expect(timeline.triggers(at: 600) == [.peek])
  }

  @Test func aStepKeepsADeviceThatHasSinceGone() {
    var timeline = Timeline()
    timeline.tracker.handle(Event(.deviceAdded, time: 0, device: "pad", info: device()), now: 0)
    timeline.send(.begin, at: 0)
    timeline.send(.peek, at: 60)
    timeline.send(.deviceRemoved, at: 70)
    #expect(timeline.tracker.takeSteps(now: 100_000).map(\.device) == [device()])
  }
}
