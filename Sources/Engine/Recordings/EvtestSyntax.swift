import PeekPopDetection
import PeekPopText

/// What `evtest` prints.
struct EvtestSyntax: LogSyntax {
  static let example = "Event: time 1.012000, type 3 (EV_ABS), code 24 (ABS_PRESSURE), value 42"

  private var description = DeviceDescription()
  private var type: UInt16?
  private var axis: UInt16?
  /// Which ends of its range each axis has been given.
  private var limits: [UInt16: Set<WritableKeyPath<Axis, Int32>>] = [:]
  private(set) var hasIDs = false
  private var hasName = false
  /// Between "Testing" and the first event come warnings and advice, which differ from build to build.
  private var isComplete = false

  static func beginsDescription(_ line: Scanner) -> Bool {
    ["input driver version", "input device id:", "input device name:", "supported events:"].contains {
      line.starts(with: $0)
    }
  }

  static func isEvent(_ line: Scanner) -> Bool { line.starts(with: "event:") }

  static func event(from line: inout Scanner) -> InputEvent? {
    guard line.expect("event:"), line.expect("time"), let time = line.time(), line.expect(",") else { return nil }
    guard line.expect("type") else { return syncCode(in: &line).map { InputEvent(time: time, type: 0, code: $0) } }
    guard let type: UInt16 = line.decimal(), line.skip(past: "), "), line.expect("code"),
      let code: UInt16 = line.decimal(), line.skip(past: "), "), line.expect("value")
    else { return nil }
    // MSC_RAW and MSC_SCAN are printed in hexadecimal.
    let isScanCode = type == Evdev.miscellaneous && (code == 3 || code == 4)
    guard let value = isScanCode ? line.hexadecimal().map(Int32.init(bitPattern:)) : line.decimal(),
      line.isDone || line.isAtClosingMark
    else { return nil }
    return InputEvent(time: time, type: type, code: code, value: value)
  }

  /// Reads the name out of a banner such as `------ SYN_REPORT ------`.
  private static func syncCode(in line: inout Scanner) -> UInt16? {
    while line.take("-") || line.take("+") || line.take(">") {}
    let names: [(StaticString, UInt16)] = [
      ("syn_r", Evdev.Sync.report), ("report sync", Evdev.Sync.report), ("ev_syn", Evdev.Sync.report),
      ("syn_mt", Evdev.Sync.contactReport), ("config sync", Evdev.Sync.contactReport),
      ("syn_c", Evdev.Sync.configuration), ("syn_d", Evdev.Sync.dropped),
    ]
    return names.first { name, _ in line.expect(name) }?.1
  }

  mutating func describe(_ line: Scanner, at place: Place) throws(Fault) -> DescriptionLine {
    let whole = line
    var line = line
    if line.take("input driver version") {
      return hasIDs || hasName || type != nil ? .ofAnotherDevice : .understood
    } else if line.take("input device id:") {
      guard !hasIDs && type == nil else { return .ofAnotherDevice }
      guard let ids = DeviceIDs(evtest: &line) else {
        throw Fault("cannot make sense of \(line.text.quoted) in evtest's description", at: place)
      }
      ids.apply(to: &description)
      hasIDs = true
    } else if line.take("input device name:") {
      guard !hasName else { return .ofAnotherDevice }
      let name = line.rest
      description.name = name.count >= 2 && name.hasPrefix("\"") ? String(name.dropFirst().dropLast()) : name
      hasName = true
    } else if line.take("testing") {
      isComplete = true
    } else if isComplete ? Opening(whole) != nil : !readCapability(&line) && !Self.isHeading(whole) {
      return .foreign(expected: "a line of evtest's description")
    }
    return .understood
  }

  var described: DeviceDescription {
    var description = description
    description.axes = description.axes.filter { limits[$0.key] == [\.minimum, \.maximum] }
    return description
  }

  private mutating func readCapability(_ line: inout Scanner) -> Bool {
    if line.take("event type") {
      type = line.decimal()
      axis = nil
      return type != nil
    }
    if line.take("event code") {
      guard let type, let code: UInt16 = line.decimal() else { return false }
      description.codes[type, default: []].insert(code)
      axis = type == Evdev.absolute ? code : nil
      return true
    }
    if line.take("property type") {
      guard let property: UInt16 = line.decimal() else { return false }
      description.properties.insert(property)
      return true
    }
    let fields: [(StaticString, WritableKeyPath<Axis, Int32>)] = [
      ("min", \.minimum), ("max", \.maximum), ("fuzz", \.fuzz), ("flat", \.flat), ("resolution", \.resolution),
    ]
    guard let (_, field) = fields.first(where: { name, _ in line.take(name) }), let axis,
      let value: Int32 = line.decimal(), line.isDone
    else { return false }
    description.axes[axis, default: Axis()][keyPath: field] = value
    if field == \.minimum || field == \.maximum { limits[axis, default: []].insert(field) }
    return true
  }

  private static func isHeading(_ line: Scanner) -> Bool {
    let others: [StaticString] = ["properties:", "value", "key repeat handling:", "repeat type", "repeat code"]
    return beginsDescription(line) || others.contains(where: line.starts(with:))
  }
}
