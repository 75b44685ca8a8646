import PeekPopProtocol
import Testing

@testable import PeekPopHaptics

struct PulseTests {
  @Test(arguments: PadKind.all)
  func aWaveformIsClamped(kind: PadKind) {
    let report = kind.report(for: Waveform(0xFF, 0xFF, 0xFF))
    #expect(kind.offsets.map { report[$0] } == [0x30, 0x20, 0x40])
  }

  @Test func aLaterStepAndAFirmerSettingAreStronger() {
    func weight(_ pulse: Pulse, _ strength: PulseStrength) -> Int {
      let waveform = Waveform(pulse, strength)
      return Int(waveform.strength) + Int(waveform.sharpness) + Int(waveform.depth)
    }
    for strength in PulseStrength.allCases {
      #expect(weight(.detent, strength) < weight(.peek, strength) && weight(.peek, strength) < weight(.pop, strength))
    }
    for pulse in Pulse.allCases {
      #expect(weight(pulse, .light) < weight(pulse, .medium) && weight(pulse, .medium) < weight(pulse, .firm))
    }
  }

  /// The last pulse ended at 1,000,000.
  static let verdicts: [(Pulse, Microseconds, Microseconds, Pacing.Verdict)] = [
    (.pop, 1_020_000, 1_020_000, .play),
    (.pop, 1_000_000, 1_019_999, .wait(1)),
    (.peek, 1_000_000, 1_000_000, .wait(20_000)),
    (.detent, 1_019_999, 1_019_999, .drop),
    (.detent, 1_020_000, 1_020_000, .play),
    (.peek, 2_000_000, 2_100_000, .play),
    (.peek, 2_000_000, 2_100_001, .drop),
    (.pop, 910_000, 1_000_000, .drop),
    (.pop, .min, 2_000_000, .drop),
    (.pop, .max, 2_000_000, .play),
  ]

  @Test(arguments: verdicts)
  func pulsesAreSpacedAndNeverLate(pulse: Pulse, cause: Microseconds, now: Microseconds, expected: Pacing.Verdict) {
    var pacing = Pacing()
    pacing.played(at: 1_000_000)
    #expect(pacing.verdict(isDetent: pulse == .detent, causedAt: cause, now: now) == expected)
  }
}
