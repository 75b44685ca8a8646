import PeekPopDetection
import PeekPopProtocol
import Testing

/// A seeded pad and hand. Forces are multiples of the pad's click, and times are milliseconds.
struct GeneratedHand: CustomStringConvertible {
  private var random: Seeded
  let pipeline: Pipeline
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

  /// - Parameter stoppingAt: Where the sensor stops, in a range of twenty clicks.
  init(seed: UInt64, ranges: [Double] = [0.6, 2.2, 3, 4, 10, 50], stoppingAt: Double? = nil, peek: Level? = nil) throws
  {
    random = Seeded(state: seed)
    frameTime = 1000 / random.pick([60, 80, 90, 125, 140, 240])
    click = random.pick([30, 64, 150, 700, 5000])
    // A range that is cut short, one at which the sensor saturates, and ever larger ones.
    let range = stoppingAt == nil ? random.pick(ranges) : 20
    ceiling = range >= 3 ? ((stoppingAt ?? range) * click).rounded() : .infinity
    nextFrame = .random(in: 0..<frameTime, using: &random)
    let hardware = try #require(TouchHardware(.pressurePad(maximum: Int32((range * click).rounded()))))
    var settings = Settings(for: hardware)
    if let peek {
      settings.setLevels(peek: peek, pop: peek.scaled(by: 1.3), on: hardware)
      settings.levelsMayRise = false
    }
    pipeline = Pipeline(id: "d1", hardware: hardware, settings: settings)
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

  /// One touch, and the peeks and pops that it made.
  @discardableResult
  mutating func touch(to force: Double, in ramp: ClosedRange<Double>, holding: ClosedRange<Double>, speed: Double = 0)
    -> [Int]
  {
    outbox.events = []
    land()
    go(to: force, in: ramp)
    hold(holding, speed: speed)
    lift()
    return [events(.peek).count, events(.pop).count]
  }

  @discardableResult
  mutating func click(at force: ClosedRange<Double>) -> [Int] { touch(to: any(force), in: 40...90, holding: 20...120) }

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
