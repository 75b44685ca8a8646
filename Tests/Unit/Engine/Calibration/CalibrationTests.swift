import PeekPopProtocol
import Testing

@testable import PeekPopCalibration

private func attempts(_ forces: Double..., rise: Double = 0) -> [Attempt] {
  forces.map { Attempt(force: $0, rise: rise) }
}

private func verdict(_ ordinary: [Attempt], _ firm: [Attempt], _ hard: [Attempt] = [], on sensing: Sensing = .area)
  -> Calibration.Verdict?
{
  Calibration(ordinary: ordinary, firm: firm, hard: hard, sensing: sensing)?.verdict
}

private func levels(peek: Double, pop: Double) -> Levels { Levels(begin: peek * 0.7, peek: peek, pop: pop) }

struct CalibrationTests {
  @Test func levelsLieHalfwayAcrossEachGap() {
    let found = verdict(attempts(0.25, 0.375), attempts(0.5, 0.625), attempts(0.875, 1), on: .force)
    #expect(found == .levels(levels(peek: 0.4375, pop: 0.75), .force))
  }

  @Test func strayTouchesAndOneFumbleAreLeftOut() {
    let found = verdict(attempts(0.375), attempts(0.05, 0.3, 0.5, 0.5, 0.5), on: .force)
    #expect(found == .levels(levels(peek: 0.4375, pop: 0.625), .force))
  }

  @Test func popStaysBelowTheEndOfTheRange() {
    let found = verdict(attempts(0.625), attempts(0.875), on: .force)
    #expect(found == .levels(levels(peek: 0.75, pop: 0.98), .force))
  }

  @Test func aSmallRiseLowersTheRule() {
    let found = verdict(attempts(0.375), attempts(0.5, rise: 0.125))
    #expect(found == .levels(levels(peek: 0.4375, pop: 0.625), .area(rise: 0.0625)))
  }

  @Test func theRiseKeepsOutAThumbThatIsHeavierThanAFirmPress() {
    let found = verdict(attempts(0.375) + attempts(0.75, rise: 0.125), attempts(0.5, rise: 0.25))
    #expect(found == .levels(levels(peek: 0.4375, pop: 0.625), .area(rise: 0.1875)))
  }

  @Test func pressesThatFailOnlyTheRiseRuleSwitchItOff() {
    #expect(verdict(attempts(0.375), attempts(0.5)) == .levels(levels(peek: 0.4375, pop: 0.625), .forceInPlaceOfArea))
  }

  @Test(arguments: [Sensing.force, .area])
  func overlap(sensing: Sensing) {
    #expect(verdict(attempts(0.48, rise: 0.2), attempts(0.5, rise: 0.2), on: sensing) == .overlap)
  }

  @Test func withoutAFirmPressThereIsNoResult() { #expect(verdict(attempts(0.3), []) == nil) }
}

struct AttemptMeterTests {
  /// Each sample is milliseconds, force and fingers, with the button down from a force of 0.25.
  private func measure(_ samples: [(Int64, Double, Int)]) -> [Attempt] {
    let pad = Device(
      id: "d1", name: "", hardwareID: "", seat: "", kind: .touchpad, sensing: .area, widthMM: 1, heightMM: 1,
      enabled: true, requireClick: true, levels: nil)
    var meter = AttemptMeter(device: pad, dwell: 60_000, clickTime: 200_000, doubleClickTime: 350_000)
    for (time, force, fingers) in samples {
      meter.add(
        Event(.force, time: time * 1000, force: force, button: force >= 0.25, fingers: fingers, isRuledOut: fingers > 1)
      )
    }
    return meter.attempts
  }

  @Test func onlyForceThatLastsADwellCounts() {
    let samples: [(Int64, Double, Int)] = [(0, 0.125, 1), (400, 0.5, 1), (700, 1, 1), (750, 0.375, 1), (900, 0, 0)]
    #expect(measure(samples) == [Attempt(force: 0.5, rise: 0.375)])
  }

  @Test func aQuickClickAndADoubleClickSayNothingHoweverHard() {
    #expect(measure([(0, 0.1, 1), (400, 0.9, 1), (550, 0.1, 1), (650, 1, 1), (950, 0, 0)]) == [])
  }

  @Test func whatIsRuledOutSaysNothing() {
    #expect(measure([(0, 0.1, 2), (400, 0.9, 2), (600, 0.9, 1), (900, 0, 0)]) == [])
  }
}
