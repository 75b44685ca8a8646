import PeekPopDetection
import PeekPopProtocol
import Testing

/// A seeded pad and hand. Forces are multiples of the pad's click, and times are milliseconds.
private struct Session: CustomStringConvertible {
  private var random: Seeded
  private let pipeline: Pipeline
  private var outbox = Outbox()
  private let frameTime: Double
  /// In raw units.
  private let click: Double
  private let ceiling: Double
  private var time = 0.0
  private var nextFrame: Double
  private var force = 0.0
  private var x = 20.0
  private var isClicked = false
  private var touches: Int32 = 0
  private(set) var clickedAt: Microseconds = 0
  let description: String

  init(seed: UInt64) throws {
    random = Seeded(state: seed)
    frameTime = 1000 / random.pick([60, 80, 90, 125, 140, 240])
    click = random.pick([30, 64, 150, 700, 5000])
    // A range that is cut short, one at which the sensor saturates, and ever larger ones.
    let range = random.pick([0.6, 2.2, 3, 4, 10, 50])
    ceiling = range >= 3 ? (range * click).rounded() : .infinity
    nextFrame = .random(in: 0..<frameTime, using: &random)
    let hardware = try #require(TouchHardware(.pressurePad(maximum: Int32((range * click).rounded()))))
    pipeline = Pipeline(id: "d1", hardware: hardware, settings: Settings(for: hardware))
    description = "seed \(seed): a frame every \(frameTime) ms, a click of \(click), a range of \(range) clicks"
  }

  mutating func any(_ range: ClosedRange<Double>) -> Double { .random(in: range, using: &random) }
  func events(_ type: EventType) -> [Event] { outbox.events.filter { $0.type == type } }

  /// Goes evenly to a force, at a speed in millimetres a second.
  mutating func go(to target: Double, in span: ClosedRange<Double>, speed: Double = 0) {
    let span = any(span)
    while nextFrame < time + span {
      let elapsed = nextFrame - time
      frame(force: force + (target - force) * elapsed / span, x: x + speed * elapsed / 1000)
    }
    time += span
    force = target
    x += speed * span / 1000
  }

  mutating func hold(_ span: ClosedRange<Double>, speed: Double = 0) { go(to: force, in: span, speed: speed) }

  mutating func land() {
    touches += 1
    x = 20
    send(Evdev.absolute, Evdev.Absolute.trackingID, touches)
    send(Evdev.key, Evdev.Key.touch, 1)
    go(to: any(0.15...0.5), in: 30...80)
  }

  mutating func lift() {
    go(to: 0, in: 40...80)
    send(Evdev.absolute, Evdev.Absolute.trackingID, -1)
    frame(force: 0, x: x)
    time += 600
    nextFrame += 600
  }

  private mutating func frame(force: Double, x: Double) {
    if isClicked != (force >= (isClicked ? 0.6 : 1)) {
      isClicked.toggle()
      if isClicked { clickedAt = Microseconds(nextFrame * 1000) }
      send(Evdev.key, Evdev.Key.left, isClicked ? 1 : 0)
    }
    send(
      Evdev.absolute, Evdev.Absolute.slotPressure, Int32(min((force + any(-0.03...0.03)) * click, ceiling).rounded()))
    send(Evdev.absolute, Evdev.Absolute.slotX, Int32(((x + any(-0.04...0.04)) * 40).rounded()))
    send(Evdev.sync, Evdev.Sync.report, 0)
    nextFrame += frameTime
  }

  private mutating func send(_ type: UInt16, _ code: UInt16, _ value: Int32) {
    pipeline.process(
      InputEvent(time: Microseconds(nextFrame * 1000), type: type, code: code, value: value), to: &outbox)
  }
}

/// Hands of any weight, on pads with any frame rate, units and range, none of which the detector knows.
struct GeneratedHandTests {
  private static let seeds: Range<UInt64> = 0..<100

  @Test func ordinaryUseNeverPeeks() throws {
    for seed in Self.seeds {
      var session = try Session(seed: seed)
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
      }
    }
  }

  @Test func theVeryFirstPressPeeksAndPops() throws {
    for seed in Self.seeds {
      var session = try Session(seed: seed)
      session.land()
      session.go(to: session.any(4.5...6), in: 110...900, speed: session.any(0...1.5))
      session.hold(400...500)
      session.lift()
      #expect([session.events(.peek).count, session.events(.pop).count] == [1, 1], "\(session)")
    }
  }

  @Test func onceThePadHasClickedASlamPeeksWithin220Milliseconds() throws {
    for seed in Self.seeds {
      var session = try Session(seed: seed)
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
