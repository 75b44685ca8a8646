import PeekPopDetection
import PeekPopProtocol
import Testing

struct PropertyTests {
  private static let legalPresses = ["begin end", "begin peek end", "begin peek pop end"]

  @Test func randomInputKeepsEveryPromise() {
    var shapes: [String: Int] = [:]
    for seed: UInt64 in 0..<300 {
      let events = Self.events(seed: seed)
      #expect(zip(events, events.dropFirst()).allSatisfy { $0.time <= $1.time }, "seed \(seed)")
      let shares = events.flatMap { [$0.force, $0.progress, $0.pan?.x, $0.pan?.y] }.compactMap { $0 }
      #expect(shares.allSatisfy { $0 >= 0 && $0 <= 1 }, "seed \(seed)")
      let forces = events.filter { $0.type == .force }
      #expect(forces.allSatisfy { $0.pan == nil } && forces.last?.fingers ?? 0 == 0, "seed \(seed)")
      let numbers = events.compactMap(\.press)
      #expect(numbers == numbers.sorted(), "seed \(seed)")
      for press in Dictionary(grouping: events.filter { $0.press != nil }, by: \.press).values {
        shapes[Self.check(press, seed: seed), default: 0] += 1
      }
    }
    #expect(Set(shapes.keys) == Set(Self.legalPresses))
    #expect(shapes.values.allSatisfy { $0 > 100 }, "the streams must reach every kind of press: \(shapes)")
  }

  private static func check(_ press: [Event], seed: UInt64) -> String {
    let peek = press.firstIndex { $0.type == .peek } ?? press.count
    let claim = press.firstIndex { $0.type == .claimed } ?? press.count
    #expect(press.first?.type == .begin && press.last?.reason != nil, "seed \(seed)")
    #expect(press.indices.allSatisfy { (press[$0].pan != nil) == ($0 >= peek) }, "seed \(seed)")
    #expect(press.indices.allSatisfy { press[$0].claimed == ($0 >= claim) }, "seed \(seed)")
    #expect(press.count { $0.type == .claimed } <= 1, "seed \(seed)")
    return press.map(\.type).filter { $0 != .progress && $0 != .claimed }.map(\.rawValue).joined(separator: " ")
  }

  /// Mostly what fingers do, and now and then what no device should send.
  private static func events(seed: UInt64) -> [Event] {
    var random = Seeded(state: seed)
    var description = DeviceDescription.touch(
      random.pick(DeviceKind.allCases), sensing: random.pick([.force, .force, .area, .nothing]),
      slots: random.pick([true, true, false]))
    description.vendor = random.pick([description.vendor, 0x1234])
    let hold: Microseconds? = random.pick([nil, nil, nil, 200_000])
    let rig = Rig(description) {
      $0.enabled = true
      $0.hold = hold
    }
    rig.pipeline.reportsForce = true
    for _ in 0..<400 {
      switch Int.random(in: 0..<40, using: &random) {
      case 0..<12: rig.press(.random(in: -0.1...1.3, using: &random))
      case 12..<22: rig.wait(.random(in: 0...400, using: &random))
      case 22..<26: rig.lift().touch().click()
      case 26..<28: rig.click(.random(using: &random))
      case 28..<30: rig.move(to: random.pick([79, 81, 200, -20]))
      case 30: rig.touch(.random(in: 0...0.4, using: &random), slot: 1)
      case 31..<34: rig.frame(slot: 1, axes: [(Evdev.Absolute.trackingID, -1)])
      case 34: rig.pipeline.claimPress(at: rig.time, to: &rig.outbox)
      case 35: rig.pipeline.interrupt(.sessionChanged, at: rig.time, to: &rig.outbox)
      case 36: rig.pipeline.process(.report(at: rig.time - 5_000_000), to: &rig.outbox)
      default:
        let code = random.pick([0, 1, 2, 3, 0x18, 0x2f, 0x30, 0x35, 0x37, 0x39, 0x3a, 0x110, 0x14a, .max] as [UInt16])
        rig.send(random.pick([0, 1, 3, 3, .max]), code, random.pick([.min, -1, 0, 1, 2, 300, .max]))
      }
    }
    rig.pipeline.reset(.deviceRemoved, at: rig.time, to: &rig.outbox)
    return rig.outbox.events
  }
}
