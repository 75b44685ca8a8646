import PeekPopDetection
import PeekPopRecordings
import PeekPopText
import Testing

struct OwnerReportTests {
  private func pad(name: String = "Pad", bus: UInt16 = 0x18, hasSlots: Bool = true) -> DeviceDescription {
    var pad = DeviceDescription()
    pad.name = name
    pad.bus = bus
    for code: UInt16 in hasSlots ? [0, 1, 0x28, 0x2f, 0x35, 0x36, 0x39] : [0, 1, 0x28] {
      pad.axes[code] = Axis(maximum: 1000)
    }
    pad.codes = [1: [0x145, 0x14a], 3: Set(pad.axes.keys), 4: [0]]
    return pad
  }

  /// Each frame is a list of type, code and value.
  private func text(of device: DeviceDescription, _ frames: [[(UInt16, UInt16, Int32)]] = []) -> String {
    var report = OwnerReport(device)
    let events = frames.enumerated().flatMap { time, frame in
      frame.map { InputEvent(time: Int64(time), type: $0, code: $1, value: $2) } + [.report(at: Int64(time))]
    }
    report.add(.drags, peeks: 0, events: events)
    return report.text(kernel: "6.18.2-adas-laptop")
  }

  private func values(of code: String, in text: String) -> [Int] {
    let rows = text.split(separator: "\n").map { $0.split(separator: " ") }
    return rows.filter { $0[0] == "E:" && $0[2] == "0003" && $0[3] == code }.compactMap { Int($0[4]) }
  }

  @Test(arguments: [true, false])
  func travelStaysAndNothingTellsWhereOrWhose(hasSlots: Bool) {
    func touches(at first: Int32, and second: Int32, serial: Int32) -> String {
      func x(_ value: Int32) -> [(UInt16, UInt16, Int32)] { [(3, 0, value), (3, 0x35, value)] }
      let lift: [(UInt16, UInt16, Int32)] = [(3, 0x39, -1), (1, 0x14a, 0)]
      return text(
        of: pad(hasSlots: hasSlots),
        [
          [(3, 0x39, 1), (1, 0x14a, 1), (4, 0, serial), (3, 0x28, serial)] + x(first), x(first + 30), lift,
          [(3, 0x39, 2), (1, 0x14a, 1)] + x(second), x(second - 7), lift,
        ])
    }
    let report = touches(at: 100, and: 900, serial: 1)
    #expect(report == touches(at: 640, and: 20, serial: 2))
    #expect(values(of: hasSlots ? "0035" : "0000", in: report).prefix(4) == [500, 530, 500, 493])
  }

  @Test func eachFingerKeepsItsOwnSlot() {
    let report = text(
      of: pad(),
      [
        [(3, 0x39, 1), (3, 0x35, 100), (3, 0x2f, 1), (3, 0x39, 2), (3, 0x35, 800)], [(3, 0x35, 810)],
      ])
    #expect(values(of: "002f", in: report) == [1, 0, 1] && values(of: "0035", in: report) == [500, 500, 510])
  }

  @Test(
    arguments: [
      ("Ada’s Trackpad", 5, "Bluetooth touchpad"), ("Pad CC2950200GRJ2XQAB 00:1f:20:aa:bb:cc", 3, "Pad"),
      ("ELAN2703:00 04F3:323B Touchpad", 0x18, "ELAN2703:00 04F3:323B Touchpad"), ("bcm5974", 3, "bcm5974"),
    ] as [(String, UInt16, String)])
  func aNameKeepsOnlyTheModel(name: String, bus: UInt16, kept: String) {
    let report = text(of: pad(name: name, bus: bus))
    #expect(report.split(separator: "\n").contains("N: \(kept)") && !report.matches(glob: "*ada*"))
  }
}
