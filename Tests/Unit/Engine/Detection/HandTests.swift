import PeekPopDetection
import PeekPopProtocol
import Testing

struct HeavyHandTests {
  private func millisecondsToPeek(_ rig: Rig) -> Microseconds? {
    let clicked = rig.time
    return rig.press(1).wait(1000).first(.peek).map { ($0.time - clicked) / 1000 }
  }

  @Test func aSlamPeeksOnceItsClickIsNoQuickOne() {
    #expect(millisecondsToPeek(Rig().touch().click()) == 200)
    #expect(millisecondsToPeek(Rig { $0.clickTime = 0 }.touch().click()) == 61)
    #expect(millisecondsToPeek(Rig(.touch(.touchscreen)).touch()) == 200)
  }

  @Test(arguments: [(100, 300, 350), (100, 400, 200), (600, 100, 200)] as [(Microseconds, Microseconds, Microseconds)])
  func onlyTheSecondHalfOfADoubleClickWaitsLonger(first: Microseconds, pause: Microseconds, wait: Microseconds) {
    #expect(millisecondsToPeek(Rig().touch().click().wait(first).click(false).wait(pause).click()) == wait)
  }

  @Test func aClickThatIsBeingLetGoDoesNotPeek() {
    #expect(Rig().touch().click().press(1).wait(180).press(0.7).wait(40).lift().steps == "begin end:released")
  }

  @Test func aDragNeverPeeksHoweverItPauses() {
    let rig = Rig().touch().click().press(0.8)
    for step in 1...30 { rig.move(to: 80 + Double(step) / 20).wait(9) }
    #expect(rig.wait(2000).press(1).wait(500).steps == "begin end:moved")
  }

  @Test func aFingerThatRollsAsItPressesPeeksOnceItIsStill() {
    let rig = Rig().touch().click()
    for step in 1...60 { rig.press(0.3 + Double(step) / 120).move(to: 80 + Double(step) / 20).wait(8) }
    #expect(rig.steps == "begin")
    #expect(rig.wait(250).steps == "begin peek")
  }

  @Test func aSpikeIsNoPop() {
    let rig = Rig().touch().holdClick().press(0.7).wait(300).press(1).wait(33).press(0.7).wait(300)
    #expect(rig.steps == "begin peek")
    #expect(rig.press(1).wait(40).steps == "begin peek pop")
  }

  @Test func aPenDoesNotPeekAtTheStartOfAStroke() {
    let rig = Rig(.touch(.pen)) { $0.enabled = true }.touch(1).wait(240).move(to: 90).wait(500)
    #expect(rig.steps == "begin end:moved")
  }
}

struct PalmTests {
  @Test func aFingerPressesAgainAndAgainWhileAPalmHoldsTheClick() {
    let rig = Rig().palm(0.9, slot: 1).holdClick()
    #expect(rig.steps == "")
    for _ in 0..<2 { rig.touch().press(0.7).wait(300).frame(axes: [(Evdev.Absolute.trackingID, -1)]) }
    #expect(rig.steps == "begin peek end:released begin peek end:released")
  }

  @Test func aPalmThatShrinksAsItRollsOffIsStillAPalm() {
    let rig = Rig().palm(0.9, slot: 0).holdClick().frame(axes: [(Evdev.Absolute.slotSize, 300)])
    #expect(rig.wait(500).steps == "")
  }

  @Test func aPalmThatSlidesBlocksNoFinger() {
    let rig = Rig().palm(0.3, slot: 1).touch().holdClick().frame(slot: 1, axes: [(Evdev.Absolute.slotX, 100)])
    #expect(rig.press(0.7).wait(100).steps == "begin peek")
  }

  @Test func onAnAreaPadAPalmStillBlocks() {
    let rig = Rig(.touch(sensing: .area)).touch().touch(slot: 1)
    rig.frame(slot: 1, axes: [(Evdev.Absolute.slotTool, Evdev.palmTool)])
    #expect(rig.holdClick().press(0.7).wait(500).steps == "")
  }

  @Test func aHandThatLandsHeelFirstNeverPeeks() {
    let rig = Rig(.touch(.touchscreen)).touch(1).wait(150).touch(0.02, slot: 1).touch(0.02, slot: 2)
    #expect(rig.wait(1000).steps == "begin end:multitouch")
  }

  @Test func aThumbThatHasLoadedUpDoesNotEndThePressWhenTheFingerEasesOff() {
    let rig = Rig().touch().touch(0.1, slot: 1).holdClick().press(1).wait(300)
    #expect(rig.frame(slot: 1, axes: [(Evdev.Absolute.slotPressure, 300)]).press(0.5).steps == "begin peek pop")
  }
}

struct RelativeLevelTests {
  private func estimate(_ clicks: [(Double, Double)]) -> Double? {
    var gauge = ClickGauge()
    for (before, at) in clicks { gauge.add(before: before, at: at) }
    return gauge.force
  }

  @Test func clicksNarrowTheEstimate() {
    #expect(estimate([]) == nil)
    #expect(estimate([(0, 100)]) == 70)
    #expect(estimate([(0, 100), (56, 200), (20, 64)]) == 60)
  }

  @Test func oneWrongClickIsOutvotedAndANewSettingIsFollowed() {
    #expect(estimate([(58, 62), (9, 10)]) == 60)
    #expect(estimate([(58, 62), (58, 62), (180, 200)]) == 60)
    #expect(estimate(Array(repeating: (58, 62), count: 20) + Array(repeating: (38, 42), count: 5)) == 40)
  }

  @Test func clientsHearOfTheLevelsBeforeThePressAndOnlyWhenTheyMove() {
    let rig = Rig(.pressurePad())
    for _ in 0..<3 { rig.touch(0.04).holdClick().press(0.11).wait(100).lift() }
    #expect(rig.outbox.events.first?.info?.levels?.peek == 0.1)
    #expect(rig.outbox.events.count { $0.type == .deviceAdded } == 1)
    #expect(rig.outbox.events.count { $0.type == .peek } == 3)
  }

  @Test func beyondTheDeclaredRangeForceStopsAndProgressGoesOn() {
    let rig = Rig(.pressurePad(maximum: 100)).touch(0.15).holdClick().press(0.3).press(0.35).press(0.4).wait(100)
    let progress = rig.outbox.events.filter { $0.phase == .preview }
    #expect(rig.steps == "begin peek")
    #expect(progress.map(\.force) == [1, 1, 1] && Set(progress.map(\.progress)).count == 3)
  }

  @Test(arguments: [(0.35, "begin peek pop"), (0.45, "begin peek pop"), (0.55, "begin")])
  func theLevelsShrinkToFitASensorThatSaturatesIfThereIsRoom(click: Double, steps: String) {
    #expect(Rig(.pressurePad()).touch(click).holdClick().press(1).wait(500).steps == steps)
  }

  @Test func passingThroughTheMaximumIsNoSaturation() {
    #expect(Rig(.pressurePad()).touch(0.45).holdClick().press(1).press(1.05).wait(500).steps == "begin")
  }

  @Test func theEstimateOutlivesAReloadAndASuspend() {
    let rig = Rig(.pressurePad()).touch(0.04).click().lift()
    rig.pipeline.apply(rig.pipeline.settings, at: rig.time, to: &rig.outbox)
    rig.pipeline.reset(.deviceRemoved, at: rig.time, to: &rig.outbox)
    #expect(rig.pipeline.levels.peek == 0.1)
  }
}
