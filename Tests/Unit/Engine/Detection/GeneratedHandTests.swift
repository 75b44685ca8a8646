import PeekPopDetection
import PeekPopProtocol
import Testing

/// Hands of any weight, on pads with any frame rate, units and range, none of which the detector knows.
struct GeneratedHandTests {
  private static let seeds: Range<UInt64> = 0..<100

  @Test func ordinaryUseNeverPeeks() throws {
    for seed in Self.seeds {
      var session = try GeneratedHand(seed: seed)
      let weight = session.any(1.3...6)
      // Each kind of use is the first that some pad sees.
      for use in seed..<seed + 4 {
        session.land()
        switch use % 4 {
        case 0:  // A quick click.
          session.go(to: weight, in: 20...70)
          session.hold(1...70)
        case 1:  // A double click that pauses, and then drags.
          session.go(to: weight, in: 30...60)
          session.go(to: 0.3, in: 40...80)
          session.hold(30...150)
          session.go(to: weight, in: 30...60)
          session.hold(1...200)
          session.hold(200...300, speed: session.any(15...80))
        case 2:  // A drag that never pauses.
          let speed = session.any(4...30)
          session.go(to: weight, in: 40...400, speed: speed)
          session.hold(600...900, speed: speed)
        default:  // A click that is held.
          session.go(to: session.any(1.1...1.65), in: 10...200)
          session.hold(400...600)
        }
        session.lift()
        #expect(session.events(.peek).isEmpty, "use \(use % 4), weight \(weight), \(session)")
        // The agent would take a picture.
        #expect(!session.events(.progress).contains { $0.progress == 1 }, "use \(use % 4), \(session)")
      }
    }
  }

  @Test func theVeryFirstPressPeeksAndPops() throws {
    for seed in Self.seeds {
      var session = try GeneratedHand(seed: seed)
      session.land()
      session.go(to: session.any(4.5...6), in: 110...900, speed: session.any(0...1.5))
      session.hold(400...500)
      session.lift()
      #expect([session.events(.peek).count, session.events(.pop).count] == [1, 1], "\(session)")
    }
  }

  @Test func onceThePadHasClickedASlamPeeksWithin220Milliseconds() throws {
    for seed in Self.seeds {
      var session = try GeneratedHand(seed: seed)
      session.land()
      session.go(to: 1.6, in: 50...90)
      session.lift()
      session.land()
      session.go(to: session.any(4.2...6), in: 5...100)
      session.hold(400...500)
      let peek = try #require(session.events(.peek).first, "\(session)")
      #expect(peek.time - session.clickedAt <= 220_000 && session.events(.pop).count == 1, "\(session)")
    }
  }
}
