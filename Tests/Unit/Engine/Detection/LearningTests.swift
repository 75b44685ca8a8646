import PeekPopDetection
import PeekPopProtocol
import Testing

/// Levels that follow the hand and the sensor, on pads that the detector does not know.
struct LearningTests {
  private static let seeds: Range<UInt64> = 0..<40
  private static let roomy = [0.6, 7, 10, 50]

  @Test(arguments: [true, false])
  func afterTwentyClicksAHandGetsEveryPressAndNoFalsePeek(isHeavy: Bool) throws {
    for seed in Self.seeds {
      var hand = try GeneratedHand(seed: seed, ranges: Self.roomy)
      for number in 1...45 {
        let made =
          number % 5 == 0
          ? hand.touch(to: hand.any(isHeavy ? 2.8...3.15 : 1.3...1.6), in: 50...250, holding: 400...900)
          : hand.click(at: isHeavy ? 2...2.9 : 1.1...1.6)
        guard number > 20 else { continue }
        #expect(made == [0, 0], "click \(number), \(hand)")
        guard number % 4 == 0 else { continue }
        let press = hand.touch(to: isHeavy ? 5.5 : 2.8, in: 80...600, holding: 400...500)
        #expect(press == [1, isHeavy ? 1 : 0], "the press after click \(number), \(hand)")
      }
    }
  }

  @Test func pressesAndPressesThatFallShortTeachNothing() throws {
    var hand = try GeneratedHand(seed: 1, ranges: Self.roomy)
    for _ in 0..<10 { hand.click(at: 1.2...1.4) }
    let before = try #require(hand.pipeline.observations.latest.hand)
    for _ in 0..<20 {
      #expect(hand.touch(to: 5, in: 60...300, holding: 300...400) == [1, 1])
      #expect(hand.touch(to: 2.2, in: 60...300, holding: 400...500) == [0, 0])
    }
    #expect(hand.pipeline.observations.latest.hand == before)
  }

  @Test(arguments: [4.0, 50])
  func heavyDragsRaiseThePeekWithinReachAndNothingLowersIt(range: Double) throws {
    var hand = try GeneratedHand(seed: 2, ranges: [range])
    for _ in 0..<10 { #expect(hand.touch(to: 9, in: 60...90, holding: 300...400, speed: 40) == [0, 0]) }
    for _ in 0..<40 { hand.click(at: 1.2...1.4) }
    #expect(hand.touch(to: 3.1, in: 300...400, holding: 400...500) == [0, 0])
    #expect(hand.touch(to: 5.5, in: 300...400, holding: 400...500) == [1, 1])
  }

  @Test func aLevelThatIsSetWins() throws {
    var hand = try GeneratedHand(seed: 3, ranges: Self.roomy, peek: .clicks(2.5))
    for _ in 0..<20 { hand.touch(to: 2.9, in: 60...80, holding: 10...30) }
    #expect(hand.touch(to: 2.9, in: 300...400, holding: 400...500) == [1, 0])
  }

  @Test func pressesThatKeepStallingBringAnOfferAndChangeNothing() throws {
    var hand = try GeneratedHand(seed: 4, ranges: [10])
    func offer() -> Double? { hand.pipeline.settings.lowerPeek(given: hand.pipeline.observations.latest) }
    for _ in 0..<10 { hand.click(at: 1.2...1.4) }
    for _ in 0..<4 {
      #expect(offer() == nil)
      #expect(hand.touch(to: 2.25, in: 400...500, holding: 400...500) == [0, 0])
    }
    #expect((0.19...0.22).contains(try #require(offer())) && hand.pipeline.levels.peek > 0.24)
    #expect(hand.touch(to: 2.9, in: 400...500, holding: 400...500) == [1, 0] && offer() == nil)
  }

  @Test func aSensorThatStopsFarBelowItsRangeStillPops() throws {
    for seed in Self.seeds {
      var hand = try GeneratedHand(seed: seed, stoppingAt: 2.8)
      hand.touch(to: 0.4, in: 50...100, holding: 2000...3000, speed: 20)
      for _ in 0..<10 { hand.click(at: 1.2...1.5) }
      let presses = (0..<4).map { _ in hand.touch(to: 5, in: 300...400, holding: 400...500) }
      #expect(presses.first == [1, 0] && presses.last == [1, 1], "\(hand)")
      #expect(hand.touch(to: 1.9, in: 100...400, holding: 400...500) == [0, 0], "\(hand)")
    }
  }

  @Test func aSteadyFingerIsNotTheSensorsEnd() {
    let rig = Rig(.pressurePad())
    for _ in 0..<5 {
      rig.touch(0.09).press(0.1).click().press(0.22)
      for _ in 0..<30 { rig.press(0.22).wait(20) }
      rig.lift().wait(500)
    }
    #expect(rig.first(.peek) == nil && rig.pipeline.observations.latest.plateau == nil)
  }

  @Test(arguments: [(600, 40.0, true), (20, 40, false), (600, 15, false)] as [(Microseconds, Double, Bool)])
  func whereContactsShareOneForceOnlyAThumbRests(delay: Microseconds, distance: Double, peeks: Bool) {
    let rig = Rig(.pressurePad())
    rig.touch(0.02, slot: 1).frame(slot: 1, axes: [(Evdev.Absolute.slotY, Int32((55 + distance) * 40))]).wait(delay)
    rig.touch(0.02)
    for pressure: Int32 in stride(from: 20, through: 600, by: 10) {
      rig.send(Evdev.absolute, Evdev.Absolute.slot, 1)
      rig.send(Evdev.absolute, Evdev.Absolute.slotPressure, pressure)
      rig.frame(axes: [(Evdev.Absolute.slotPressure, pressure)], keys: pressure == 100 ? [(Evdev.Key.left, true)] : [])
        .wait(8)
    }
    #expect(rig.wait(300).steps == (peeks ? "begin peek pop" : ""))
  }
}
