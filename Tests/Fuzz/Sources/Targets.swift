import Glibc
import PeekPopBindings
import PeekPopCalibration
import PeekPopConfiguration
import PeekPopDetection
import PeekPopProtocol
import PeekPopRecordings
import PeekPopReports
import PeekPopText

/// Each has a folder of the same name in `corpus`. Input may be refused, but nothing may trap, leak or hang.
private enum Target: String {
  case configuration, own, agent, recording, frames, request, json, dictionary

  static let chosen = getenv("PEEKPOP_FUZZ_TARGET").flatMap { Target(rawValue: String(cString: $0)) }

  func run(_ bytes: [UInt8]) throws {
    switch self {
    case .configuration: try resolve(Configuration([INIFile(bytes, file: "f")]))
    case .own: try checkFloors(of: bytes)
    case .agent: _ = try AgentConfiguration(bytes, file: "f")
    case .recording: try play(bytes)
    case .frames: decode(bytes)
    case .request: try call(bytes)
    case .dictionary: try read(dictionary: bytes)
    case .json:
      let value = try JSONValue(parsing: bytes)
      _ = (Event(json: value)?.jsonText, DeviceSurvey(json: value))
      precondition((try? JSONValue(parsing: value.text.utf8)) != nil, "what is written must read back")
    }
  }
}

@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  guard let target = Target.chosen else { fatalError("PEEKPOP_FUZZ_TARGET names no target") }
  try? target.run(Array(UnsafeBufferPointer(start: start, count: count)))
  return 0
}

/// One of 32 kinds of device.
private func hardware(_ traits: UInt8) -> TouchHardware {
  var description = DeviceDescription()
  description.name = "Pad"
  description.codes[Evdev.key] = traits & 1 == 0 ? [Evdev.Key.left, Evdev.Key.oneFinger] : [Evdev.Key.touch]
  description.properties = traits & 2 == 0 ? [Evdev.Property.pressurePad] : []
  let slotAxes = traits & 4 == 0 ? [Evdev.Absolute.slot, Evdev.Absolute.slotX, Evdev.Absolute.slotY] : []
  for code in [Evdev.Absolute.x, Evdev.Absolute.y] + slotAxes { description.axes[code] = Axis(maximum: 100) }
  let pressure = traits & 8 == 0 ? Evdev.Absolute.slotPressure : Evdev.Absolute.pressure
  description.axes[pressure] = Axis(maximum: 100, resolution: traits & 16 == 0 ? 0 : 1)
  guard let hardware = TouchHardware(description) else { fatalError("every combination is a touch device") }
  return hardware
}

private func resolve(_ configuration: Configuration) {
  for traits: UInt8 in [0, 3, 16] {
    let resolution = Resolution(for: hardware(traits), in: configuration)
    let levels = resolution.settings.levels
    precondition(levels.begin < levels.peek && levels.peek < levels.pop)
    _ = resolution.report(id: "d1", node: nil).json.text
  }
}

/// Whatever is accepted stays above the floors, and an edit of it loads too.
private func checkFloors(of bytes: [UInt8]) throws {
  let own = try OwnSettings(INIFile(bytes, file: "f"))
  for traits: UInt8 in [0, 3] {
    let settings = Resolution(for: hardware(traits), in: Configuration(), own: own).settings
    precondition(settings.levels.peek > 0.149 && settings.levels.begin < settings.levels.peek)
    precondition(settings.clickTime >= 150_000 && settings.hold ?? .max >= 300_000 && settings.slop <= 8)
  }
  var editor = INIEditor(bytes, file: "f")
  editor.setSensitivity(.firm)
  precondition((try? OwnSettings(editor.parsed))?.sensitivity == .firm || bytes.count > 2000, "an edit broke the file")
}

private func play(_ bytes: [UInt8]) throws {
  let recording = try Recording(RecordingSource(bytes: bytes, name: "f"))
  let playback = Playback(recording, configuration: Configuration(), reportsForce: true)
  let device = playback.reports[0].device
  var explainer = Explainer(device: device, settings: playback.resolutions[0].settings)
  var meter = AttemptMeter(for: playback.resolutions[0].hardware, settings: playback.resolutions[0].settings)
  var transcript = Transcript()
  var trace = Trace?.none
  try playback.run(
    afterFrame: { _ = explainer.observe($0) },
    receive: { event in
      trace = trace ?? Trace(device: device, start: event.time)
      trace?.add(event)
      meter.add(event)
      _ = (event.jsonText, transcript.line(for: event), device.bar(force: event.force ?? 0, width: 20))
    })
  _ = trace.map { plot([$0]) }
  _ = Calibration(ordinary: [], firm: meter.attempts, hard: [], sensing: device.sensing)?.section(
    for: device, keepsSensing: false)
}

/// A byte for the device, then four for each event: the step in time, the type, the code and the value.
private func decode(_ bytes: [UInt8]) {
  let hardware = hardware(bytes.first ?? 0)
  let pipeline = Pipeline(id: "d1", hardware: hardware, settings: Settings(for: hardware))
  var outbox = Outbox()
  var time = Microseconds(0)
  pipeline.reportsForce = true
  for index in stride(from: 1, to: bytes.count - 3, by: 4) {
    let type = UInt16(bytes[index + 1] & 3)
    let value = Int32(Int8(truncatingIfNeeded: bytes[index + 3]))
    let code = UInt16(bytes[index + 2]) + (type == Evdev.key ? 0x100 : 0)
    time += Microseconds(Int8(truncatingIfNeeded: bytes[index])) * 4000
    let isExtreme = bytes[index + 1] & 4 != 0
    pipeline.process(
      InputEvent(time: time, type: type, code: code, value: isExtreme ? value << 24 : value), to: &outbox)
  }
  pipeline.reset(.deviceRemoved, at: time, to: &outbox)
  var open: (press: Int?, hasPeeked: Bool) = (nil, false)
  // A device is announced again when its levels move, which is no part of a press.
  for event in outbox.events where event.type != .force && event.type != .deviceAdded {
    if event.type == .begin {
      precondition(open.press == nil, "a press began inside another")
      open = (event.press, false)
    }
    open.hasPeeked = open.hasPeeked || event.type == .peek
    precondition(event.press == open.press && (event.pan != nil) == open.hasPeeked)
    if event.type == .end { open.press = nil }
  }
  precondition(open.press == nil, "a press never ended")
}

private func call(_ bytes: [UInt8]) throws {
  var framer = MessageFramer(limit: 1024)
  let parts: [ArraySlice<UInt8>] = [bytes[..<(bytes.count / 2)], bytes[(bytes.count / 2)...], [0]]
  for part in parts {
    framer.append(part)
    while let message = try framer.next() {
      do { _ = try Call(Request(parsing: message)) } catch {
        precondition(error.message.firstIndex(of: 0) == error.message.count - 1, "a reply holds one NUL, at its end")
      }
    }
  }
}
