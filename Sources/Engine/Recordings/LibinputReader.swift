import PeekPopDetection
import PeekPopProtocol
import PeekPopText

/// Reads what `libinput record` writes. It lists one device after another, so each gets a parser of its own and
/// their events are merged by time.
final class LibinputReader: RecordingFormat {
  let descriptions: [DeviceDescription]
  let hasIDs = true
  let hasEvents = true
  private var tracks: [LibinputTrack] = []

  /// `version:` stands higher, but is as common in a bug report as `Devices:` is.
  static func beginsDescription(_ line: Scanner) -> Bool {
    var rest = line
    if rest.take("ndevices:") { return rest.decimal() as UInt8? != nil && rest.isDone }
    return rest.take("devices:") && rest.isDone && !line.rest.hasPrefix("De")
  }

  static func isEvent(_ line: Scanner) -> Bool { line.starts(with: "- evdev:") }

  /// Leaves `lines` at the next log, if there is one.
  init(_ lines: LineReader, margin: Margin) throws(Fault) {
    let start = lines.number + 1
    let firstLine = lines.source.canBeReread ? 1 : start
    let source = try lines.source.rereadable(after: lines.unread)
    func text() -> YAMLText { YAMLText(LineReader(source, firstLine: firstLine), from: start, margin: margin) }
    let whole = text()
    descriptions = try Self.descriptions(in: YAMLParser(whole))
    for (index, description) in descriptions.enumerated() where TouchHardware(description) != nil {
      tracks.append(try LibinputTrack(YAMLParser(text()), device: index))
    }
    guard let next = whole.nextLog else {
      lines.skipToEnd()
      return
    }
    guard lines.source.isSmall else { throw Fault(Recording.secondLog, at: next) }
    while lines.number + 1 < next.line ?? 0, try lines.next() != nil {}
  }

  func read(into timeline: inout Timeline) throws(Fault) -> Bool {
    for _ in 0..<1024 {
      let earliest = tracks.indices.min { tracks[$0].next?.time ?? .max < tracks[$1].next?.time ?? .max }
      guard let earliest, let event = tracks[earliest].next else { return false }
      timeline.append(event, of: earliest)
      try tracks[earliest].advance()
    }
    return true
  }

  private static func descriptions(in yaml: YAMLParser) throws(Fault) -> [DeviceDescription] {
    var descriptions: [DeviceDescription] = []
    var hasDevices = false
    try yaml.readMapping { key throws(Fault) in
      let place = yaml.place
      switch key {
      case "version":
        guard try yaml.integer() == 1 else { throw Fault("only version 1 of this format is known", at: place) }
      case "devices":
        guard !hasDevices else { throw Fault("a second recording begins here; keep one to a file", at: place) }
        hasDevices = true
        try yaml.readSequence { () throws(Fault) in
          guard descriptions.count < Recording.maximumDevices else {
            throw Fault("more than the limit of \(Recording.maximumDevices) devices", at: yaml.place)
          }
          descriptions.append(try description(in: yaml))
        }
      default: try yaml.skip()
      }
    }
    return descriptions
  }

  private static func description(in yaml: YAMLParser) throws(Fault) -> DeviceDescription {
    let place = yaml.place
    var description = DeviceDescription()
    try yaml.readMapping { key throws(Fault) in
      switch key {
      case "evdev": try yaml.readMapping { key throws(Fault) in try read(key, from: yaml, into: &description) }
      case "udev": description.calibration = try calibration(in: yaml)
      default: try yaml.skip()
      }
    }
    guard !description.codes.isEmpty else { throw Fault("this device has no evdev description", at: place) }
    return description
  }

  private static func read(_ key: String, from yaml: YAMLParser, into description: inout DeviceDescription)
    throws(Fault)
  {
    func code(_ key: String) throws(Fault) -> UInt16 {
      guard let code = UInt16(key) else { throw Fault("expected a number, not \(key.quoted)", at: yaml.place) }
      return code
    }
    let place = yaml.place
    switch key {
    case "name": description.name = try yaml.string()
    case "properties": description.properties = Set(try yaml.integers())
    case "id":
      guard let ids = DeviceIDs(try yaml.integers()) else {
        throw Fault("expected [bus, vendor, product, version]", at: place)
      }
      ids.apply(to: &description)
    case "codes":
      try yaml.readMapping { key throws(Fault) in description.codes[try code(key)] = Set(try yaml.integers()) }
    case "absinfo":
      try yaml.readMapping { key throws(Fault) in
        let code = try code(key)
        let place = yaml.place
        guard let axis = Axis(try yaml.integers()) else {
          throw Fault("expected [minimum, maximum, fuzz, flat, resolution]", at: place)
        }
        description.axes[code] = axis
      }
    default: try yaml.skip()
    }
  }

  private static func calibration(in yaml: YAMLParser) throws(Fault) -> CalibrationMatrix? {
    var matrix: CalibrationMatrix?
    try yaml.readMapping { key throws(Fault) in
      guard key == "properties" else { return try yaml.skip() }
      try yaml.readSequence { () throws(Fault) in
        let parts = try yaml.string().split(separator: "=")
        guard parts.count == 2, parts[0].uppercased() == "LIBINPUT_CALIBRATION_MATRIX" else { return }
        matrix = CalibrationMatrix(property: parts[1])
      }
    }
    return matrix
  }
}
