import PeekPopDetection
import PeekPopText

/// What `evemu-record` writes, from version 1.0 on.
struct EvemuSyntax: LogSyntax {
  static let example = "E: 0.012000 0003 003a 0042"

  private var description = DeviceDescription()
  private var ids: DeviceIDs?
  private var hasName = false
  private var properties: [UInt8] = []
  private var masks: [UInt16: [UInt8]] = [:]

  var hasIDs: Bool { ids != nil }

  /// - Parameter ids: What counts if there is no `I:` line.
  init(ids: DeviceIDs?) { self.ids = ids }

  /// `/proc/bus/input/devices` and `udevadm info` start their lines with the same letters.
  static func beginsDescription(_ line: Scanner) -> Bool {
    var line = line
    if line.take("n:") { return !line.starts(with: "name=") && !line.starts(with: "input/") }
    if line.take("i:") { return line.numbers { $0.hexadecimal() as UInt16? }?.count == 4 }
    return ["p:", "b:", "a:"].contains { line.take($0) } && line.isAtDigit
  }

  /// Sound or not. `E: NAME=VALUE` is from `udevadm info`.
  static func isEvent(_ line: Scanner) -> Bool {
    var line = line
    return line.take("e:") && (line.isAtDigit || !line.rest.contains("="))
  }

  @inline(__always)
  static func event(from line: inout Scanner) -> InputEvent? {
    guard line.take("e:") || line.expect("e:"), let time = line.time(), let type: UInt16 = line.hexadecimal()
    else { return nil }
    let isWholeReport = line.starts(with: "0000") && type == Evdev.sync
    guard let code: UInt16 = line.hexadecimal() else { return nil }
    // A SYN_REPORT that is cut off before its value still ends its frame.
    guard let value: Int32 = line.isAtEnd && isWholeReport ? 0 : line.decimal(), line.isDone || line.isAtClosingMark
    else { return nil }
    return InputEvent(time: time, type: type, code: code, value: value)
  }

  mutating func describe(_ line: Scanner, at place: Place) throws(Fault) -> DescriptionLine {
    var line = line
    func malformed(_ expected: String) -> Fault { Fault("expected \(expected), not \(line.text.quoted)", at: place) }
    if line.take("n:") {
      guard !hasName else { return .ofAnotherDevice }
      description.name = line.rest
      hasName = true
    } else if line.take("i:") {
      guard let found = line.numbers({ $0.hexadecimal() }).flatMap(DeviceIDs.init) else {
        throw malformed("'I: BUS VENDOR PRODUCT VERSION' in hexadecimal")
      }
      ids = found
    } else if line.take("p:") {
      guard let bytes: [UInt8] = line.numbers({ $0.hexadecimal() }) else { throw malformed("'P:' and bytes") }
      properties += bytes.prefix(max(Self.maximumMaskBytes - properties.count, 0))
    } else if line.take("b:") {
      guard let type: UInt8 = line.hexadecimal(), let bytes: [UInt8] = line.numbers({ $0.hexadecimal() }),
        bytes.count == 8
      else { throw malformed("'B: TYPE' and eight bytes") }
      if masks[UInt16(type), default: []].count < Self.maximumMaskBytes { masks[UInt16(type), default: []] += bytes }
    } else if line.take("a:") {
      guard let code: UInt8 = line.hexadecimal(), let axis = line.numbers({ $0.decimal() }).flatMap(Axis.init) else {
        throw malformed("'A: CODE MINIMUM MAXIMUM FUZZ FLAT RESOLUTION'")
      }
      description.axes[UInt16(code)] = axis
    } else if !line.take("l:") && !line.take("s:") {
      return .foreign(expected: "a line of an evemu file, which starts with N:, I:, P:, B:, A: or E:")
    }
    return .understood
  }

  var described: DeviceDescription {
    var description = description
    ids?.apply(to: &description)
    description.properties = Self.bits(in: properties)
    description.codes = masks.mapValues(Self.bits).filter { !$0.value.isEmpty }
    return description
  }

  /// Far more than the kernel's longest bit mask.
  private static let maximumMaskBytes = 1024

  private static func bits(in mask: [UInt8]) -> Set<UInt16> {
    var bits: Set<UInt16> = []
    for (index, byte) in mask.enumerated() {
      for bit in 0..<8 where byte & (1 << bit) != 0 { bits.insert(UInt16(index * 8 + bit)) }
    }
    return bits
  }
}

extension Scanner {
  /// Nil unless the rest of the line is all numbers.
  fileprivate mutating func numbers<Value>(_ read: (inout Scanner) -> Value?) -> [Value]? {
    var values: [Value] = []
    while !isDone && !isAtClosingMark {
      guard let value = read(&self) else { return nil }
      values.append(value)
    }
    return values
  }
}

extension Axis {
  /// From minimum, maximum, fuzz, flat and, except in old files, resolution.
  init?(_ values: [Int32]) {
    guard values.count == 4 || values.count == 5 else { return nil }
    self.init(
      minimum: values[0], maximum: values[1], fuzz: values[2], flat: values[3],
      resolution: values.count == 5 ? values[4] : 0)
  }
}
