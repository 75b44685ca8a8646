import PeekPopProtocol
import Testing

struct WireTests {
  @Test func anEventIsWrittenAsTheInterfaceSpellsItAndReadsBack() throws {
    let event = Event(
      .progress, time: 12, device: "d1", press: 3, force: 0.5, phase: .commit, progress: 1,
      pan: Pan(dx: -0.000001, dy: 20, x: 0.25, y: 0), claimed: true)
    let expected = """
      {"type":"progress","time_usec":12,"device":"d1","press":3,"force":0.5,"phase":"commit","progress":1.0,\
      "dx_mm":-0.000001,"dy_mm":20.0,"x":0.25,"y":0.0,"claimed":true}
      """
    #expect(event.jsonText == expected)
    #expect(Event(json: try JSONValue(parsing: expected.utf8)) == event)
  }

  @Test func aDeviceIsTheSameInAnEventAndInAList() {
    let device = Device(
      id: "d1", name: "Pad", hardwareID: "004c:0265", seat: "seat0", kind: .touchpad, sensing: .force, rawMinimum: 0,
      rawMaximum: 253, unitsPerGram: 1, widthMM: 160, heightMM: 110, enabled: true, requireClick: false,
      levels: Levels(begin: 0.1, peek: 0.2, pop: 0.3), ticks: true)
    let head = #"{"type":"device_added","time_usec":1,"device":"d1","info":"#
    #expect(Event(.deviceAdded, time: 1, device: "d1", info: device).jsonText == head + device.json.text + "}")
    #expect(Device(json: device.json) == device)
  }

  @Test func numbersOfEveryLengthAreWrittenRight() {
    var values: [Int64] = [.min, .max]
    var power: Int64 = 1
    for _ in 0..<18 {
      power *= 10
      values += [power - 1, power, -power]
    }
    values += stride(from: 0 as Int64, to: 100_000_000, by: 10_001)
    for value in values { #expect(JSONValue.integer(value).text == String(value)) }
    let fractions: [Double] = [0.000012, 0.1, 0.102, 0.999999, 0.9999999, -0.0000001, -12345.5, 10, 9.9999999, .nan]
    #expect(fractions.json.text == "[0.000012,0.1,0.102,0.999999,1.0,0.0,-12345.5,10.0,10.0,null]")
  }

  @Test func whatALaterReleaseAddsIsIgnored() throws {
    let end = try JSONValue(parsing: #"{"type":"end","time_usec":1,"reason":"new","extra":[{}]}"#.utf8)
    #expect(Event(json: end) == Event(.end, time: 1))
    #expect(Event(json: ["type": "new", "time_usec": 1]) == nil)
  }

  @Test func anyNameSurvivesTheWire() throws {
    let name = JSONValue.string("\"\\\n\0\u{1b}\u{7f}\u{80}\u{9b}\u{a0}é👆")
    #expect(name.text == #""\"\\\n\u0000\u001b\u007f\u0080\u009b\#u{a0}é👆""#)
    #expect(try JSONValue(parsing: name.text.utf8) == name)
    #expect(try JSONValue(parsing: #""\ud83d\udc46""#.utf8) == .string("👆"))
  }

  @Test(arguments: ["", "{", "[1,]", "{\"a\" 1}", "1 1", "\"\\ud83d\"", "1e999", String(repeating: "[", count: 9999)])
  func brokenJSONIsRefused(text: String) { #expect(throws: JSONError.self) { try JSONValue(parsing: text.utf8) } }

  @Test func messagesMayBeSplitAndBatchedButNotEndless() throws {
    var framer = MessageFramer(limit: 3)
    framer.append([1, 2])
    #expect(try framer.next() == nil)
    framer.append([3, 0, 4, 0, 5, 5, 5, 5])
    #expect(try [framer.next(), framer.next()] == [[1, 2, 3], [4]])
    #expect(throws: MessageFramer.TooLong.self) { try framer.next() }
  }
}
