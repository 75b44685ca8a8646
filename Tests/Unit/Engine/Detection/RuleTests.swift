import PeekPopDetection
import PeekPopProtocol
import Testing

struct TimingTests {
  @Test func aPeekComesExactlyOneDwellAfterItsConditionsAndAPopNoSoonerThanItsPreview() {
    let rig = Rig().touch().holdClick().press(1)
    let firm = rig.time
    rig.wait(1000)
    #expect(rig.first(.peek)?.time == firm + 60_000)
    #expect(rig.first(.pop)?.time == firm + 160_000)
  }

  @Test func theDwellRestartsWhenAConditionFails() {
    let rig = Rig().touch().holdClick().press(0.7).wait(50).press(0.6).press(0.7)
    let firmAgain = rig.time
    #expect(rig.wait(59).steps == "begin")
    #expect(rig.wait(100).first(.peek)?.time == firmAgain + 60_000)
  }

  @Test func aFrameAtTheVeryDeadlineGoesFirst() {
    #expect(Rig().touch().holdClick().press(0.7).wait(59).press(0.5).wait(100).steps == "begin")
  }

  @Test func aLateWakeUpDecidesAsATimelyOne() {
    let timely = Rig().touch().holdClick().press(0.7)
    let late = Rig().touch().holdClick().press(0.7)
    timely.wait(500)
    for rig in [timely, late] {
      rig.pipeline.process(InputEvent(time: 2_000_000, type: Evdev.key, code: Evdev.Key.left), to: &rig.outbox)
      rig.pipeline.process(.report(at: 2_000_000), to: &rig.outbox)
    }
    #expect(late.steps == "begin peek end:released")
    #expect(late.outbox.events == timely.outbox.events)
  }

  @Test func aSpikeTooEarlyForAPopDoesNotPopLater() {
    #expect(Rig().touch().holdClick().press(1).wait(100).press(0.7).wait(500).steps == "begin peek")
  }
}

struct FingerTests {
  @Test func withoutTheClickNothingBegins() {
    #expect(Rig().touch().press(1).wait(500).steps == "")
    #expect(Rig { $0.requireClick = false }.touch().press(1).wait(500).steps == "begin peek pop")
  }

  @Test func travelCountsFromTheClickWhereOneIsRequired() {
    #expect(Rig().touch().move(to: 20).holdClick().move(to: 21).press(0.7).move(to: 22).wait(100).steps == "begin peek")
    #expect(Rig(.touch(.touchscreen)).touch().move(to: 20).press(0.7).wait(100).steps == "")
  }

  @Test func aDragStaysRuledOutWhenItComesBack() {
    let rig = Rig().touch().holdClick().move(to: 90).move(to: 80).press(1).wait(500)
    #expect(rig.steps == "")
    #expect(rig.press(0.1).click(false).holdClick().press(0.7).wait(100).steps == "begin peek")
  }

  @Test func aLightFingerThatDragsWhileAThumbClicksIsNotResting() {
    let rig = Rig().touch().touch(0.05, slot: 1).holdClick().press(0.5)
    #expect(rig.frame(slot: 1, axes: [(Evdev.Absolute.slotX, 4000)]).press(1).wait(500).steps == "begin end:multitouch")
  }

  @Test func aLiftThatWasLostLeavesNoGhost() {
    let rig = Rig().touch().touch(0.5, slot: 1)
    rig.send(Evdev.sync, Evdev.Sync.dropped)
    #expect(rig.frame().lift().touch().holdClick().press(0.7).wait(100).steps == "begin peek")
  }

  @Test func withoutAClickACancelledFingerMustLift() {
    let rig = Rig(.touch(.touchscreen)).touch().press(0.5).touch(0.5, slot: 1)
    rig.frame(slot: 1, axes: [(Evdev.Absolute.trackingID, -1)]).press(1).wait(500)
    #expect(rig.steps == "begin end:multitouch")
    #expect(rig.lift().touch().press(0.7).wait(200).steps == "begin end:multitouch begin peek")
  }

  @Test func aFingerThatOnlyTheKeysCountIsASecondFinger() {
    let rig = Rig(.touch(slots: false)).touch().holdClick().press(0.7).frame(keys: [(Evdev.Key.twoFingers, true)])
    #expect(rig.steps == "begin end:multitouch")
  }

  @Test func aContactKeepsTheValuesThatItsSlotHad() {
    let rig = Rig(.touch(.touchscreen)).touch(0.7).wait(200).lift()
    rig.frame(axes: [(Evdev.Absolute.trackingID, 0)], keys: [(Evdev.Key.touch, true)]).wait(200)
    #expect(rig.steps == "begin peek end:released begin peek")
  }

  @Test func aNewTrackingIDOverALiveOneIsALoss() {
    #expect(Rig().touch().holdClick().press(0.7).wait(100).touch(1).wait(500).steps == "begin peek end:events_lost")
  }

  @Test(arguments: [(Int32(0), "end:events_lost"), (2, "pop")])
  func aReleaseByTheKernelIsNotTheUsersAndAnAutoRepeatIsNoRelease(keyValue: Int32, outcome: String) {
    let rig = Rig().touch().holdClick().press(1).wait(100)
    rig.send(Evdev.key, Evdev.Key.left, keyValue)
    rig.send(Evdev.sync, Evdev.Sync.report, 1)
    #expect(rig.wait(100).steps == "begin peek " + outcome)
  }

  @Test func aFingerThatWasDownAlreadyBeginsNothing() {
    let rig = Rig().touch()
    rig.pipeline.ignorePresentContacts()
    #expect(rig.holdClick().press(1).wait(500).steps == "")
    #expect(rig.lift().touch().holdClick().press(0.7).wait(100).steps == "begin peek")
  }

  @Test func everyTouchEndsWithNoForceAndNoFingers() {
    let rig = Rig()
    rig.pipeline.reportsForce = true
    rig.touch(0.1).move(to: 20).touch(0.2, slot: 1).pipeline.reset(.deviceRemoved, at: rig.time, to: &rig.outbox)
    #expect(rig.outbox.events.map(\.force) == [0.1, 0.2, 0])
    #expect(rig.outbox.events.map(\.fingers) == [1, 2, 0])
  }
}

struct SensingTests {
  @Test func onAnAreaPadAHeavyLandingNeverPeeks() {
    #expect(Rig(.touch(sensing: .area)).touch(0.6).click().wait(400).press(0.74).wait(500).steps == "")
    #expect(Rig(.touch(sensing: .area)).touch(0.6).click().wait(400).press(0.76).wait(500).steps == "begin peek")
  }

  @Test(arguments: [(DeviceKind.touchpad, ""), (.touchscreen, "begin peek")])
  func theLandingLastsLongerOnAPad(kind: DeviceKind, steps: String) {
    #expect(Rig(.touch(kind, sensing: .area)).touch().click().wait(250).press(0.7).wait(500).steps == steps)
  }

  @Test func anAreaPadKnowsNoRestingThumb() {
    let rig = Rig(.touch(sensing: .area)).touch().touch(0.01, slot: 1).wait(400).holdClick().press(0.7).wait(500)
    #expect(rig.steps == "")
  }

  @Test func aPenPressesOnlyOnceItIsEnabled() {
    #expect(Rig(.touch(.pen)).touch().press(1).wait(500).steps == "")
    #expect(
      Rig(.touch(.pen)) { $0.enabled = true }.touch().press(1).wait(500).lift().steps == "begin peek pop end:released")
  }

  @Test func aHoldPeeksWithoutForceAndNeverPops() {
    let rig = Rig(.touch(.touchscreen, sensing: .nothing)) { $0.hold = 500_000 }.touch()
    let landed = rig.time
    #expect(rig.wait(5000).lift().steps == "begin peek end:released")
    #expect([rig.first(.begin)?.time, rig.first(.peek)?.time] == [landed + 250_000, landed + 500_000])
    #expect(rig.outbox.events.allSatisfy { $0.force == nil })
  }

  @Test func aHoldMustBeStillAndOnAPadClicked() {
    #expect(Rig(.touch(sensing: .nothing)) { $0.hold = 500_000 }.touch().wait(900).steps == "")
    let rig = Rig(.touch(sensing: .nothing)) { $0.hold = 500_000 }.touch().wait(900).click().wait(300)
    #expect(rig.move(to: 90).wait(900).steps == "begin end:moved")
  }

  @Test func protocolAWorksThroughItsSingleTouchAxes() {
    var description = DeviceDescription.touch(slots: false)
    description.axes[Evdev.Absolute.slotX] = Axis(maximum: 6400)
    description.axes[Evdev.Absolute.slotY] = Axis(maximum: 4400)
    let rig = Rig(description).touch().holdClick().press(0.7).wait(100)
    for _ in 0..<2 { rig.send(Evdev.sync, Evdev.Sync.contactReport) }
    #expect(rig.frame().steps == "begin peek end:multitouch")
  }
}

struct OrientationTests {
  /// The finger moves 40 mm along the device's x axis, to three quarters of its width and a fifth of its height.
  @Test(
    arguments: [
      ([1, 0, 0, 0, 1, 0], [40, 0, 0.75, 0.2]), ([0, -1, 1, 1, 0, 0], [0, 40, 0.8, 0.75]),
      ([-1, 0, 1, 0, -1, 1], [-40, 0, 0.25, 0.8]), ([0, 1, 0, -1, 0, 1], [0, -40, 0.2, 0.25]),
      ([0.5, 0, 0.5, 0, 1, 0], [40, 0, 0.875, 0.2]),
    ] as [([Double], [Double])])
  func positionAndTravelFollowTheMatrix(matrix: [Double], expected: [Double]) throws {
    var description = DeviceDescription.touch()
    description.calibration = CalibrationMatrix(matrix)
    let rig = Rig(description).touch().move(to: 80, 22).holdClick().press(0.7).wait(100).move(to: 120, 22)
    let pan = try #require(rig.outbox.events.last?.pan)
    #expect(zip([pan.dx, pan.dy, pan.x, pan.y], expected).allSatisfy { abs($0 - $1) < 1e-9 })
  }

  @Test(arguments: [(DeviceKind.touchpad, 100.0), (.touchscreen, 280)])
  func aPlaceholderResolutionGivesAUsualWidth(kind: DeviceKind, width: Double) {
    var description = DeviceDescription.touch(kind)
    description.axes[Evdev.Absolute.slotX]?.resolution = 1
    #expect(TouchHardware(description)?.size.x == width)
  }
}
