import PeekPopDetection
import PeekPopProtocol
import PeekPopText

/// Reads what `libinput record` writes. It lists one device after another, so each gets a parser of its own and
/// their events are merged by time.
final class LibinputReader: RecordingFormat {
  private static let maximumDevices = 64

  let descriptions: [DeviceDescription]
  private var tracks: [LibinputTrack] = []

  static func beginsDescription(_ line: Scanner) -> Bool {
    var line = line
    guard line.take("version:") || line.take("ndevices:") else { return line.take("devices:") && line.isDone }
    return line.decimal() as UInt8? != nil && line.isDone
  }

  static func isEvent(_ line: Scanner) -> Bool { line.starts(with: "- evdev:") }

  init(_ lines: LineReader) throws(Fault) {
    let firstLine = lines.source.canBeReread ? 1 : lines.number + 1
    let source = try lines.source.rereadable(after: lines.unread)
    descriptions = try Self.descriptions(in: YAMLParser(source, firstLine: firstLine))
    for (index, description) in descriptions.enumerated() where TouchHardware(description) != nil {
      tracks.append(try LibinputTrack(YAMLParser(source, firstLine: firstLine), device: index))
    }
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
          guard descriptions.count < maximumDevices else {
            throw Fault("more than the limit of \(maximumDevices) devices", at: yaml.place)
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
      let ids: [UInt16] = try yaml.integers()
      guard ids.count == 4 else { throw Fault("expected [bus, vendor, product, version]", at: place) }
      description.bus = ids[0]
      description.vendor = ids[1]
      description.product = ids[2]
      description.version = ids[3]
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
