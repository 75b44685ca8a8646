import PeekPopDetection
import PeekPopProtocol
import PeekPopText

/// Values with units.
extension INIEntry {
  func level(mayBeZero: Bool = false) throws(Fault) -> Level {
    let (number, unit) = try quantity(like: "0.66, 66% or 450g")
    guard number > 0 || mayBeZero else { throw fault("must be more than zero") }
    switch unit {
    case "" where number <= 1: return .share(number)
    case "":
      let guesses = (number <= 100 ? ["\(number.brief)%"] : []) + ["\(number.brief)g"]
      throw fault("a level without a unit is a share from 0 to 1; did you mean \(guesses.joined(separator: " or "))?")
    case "%" where number <= 100: return .share(number / 100)
    case "%": throw fault("\(number.brief)% is more than the device's whole range")
    case "g" where number <= 100_000: return .grams(number)
    case "g": throw fault("\(number.brief)g is more than the limit of 100000g")
    default: throw fault("unknown unit \(unit.quoted); write 0.66, 66% or 450g")
    }
  }

  func duration() throws(Fault) -> Microseconds {
    let (number, unit) = try quantity(like: "60ms")
    guard let scale = ["ms": 1e3, "s": 1e6][unit] ?? (unit.isEmpty && number == 0 ? 0 : nil) else {
      throw fault("\(unit.isEmpty ? "the unit is missing" : "unknown unit \(unit.quoted)"); write ms or s, as in 60ms")
    }
    guard number * scale <= 60e6 else { throw fault("\(value.quoted) is more than the limit of 60s") }
    return Microseconds((number * scale).rounded())
  }

  func holdTime() throws(Fault) -> Microseconds? {
    if ["off", "no", "false"].contains(value.lowercased()) { return nil }
    guard value.first?.isLetter == false else {
      throw fault("expected off or a time such as 500ms, not \(value.quoted)")
    }
    let time = try duration()
    guard time >= 1000 else { throw fault("every touch would peek; write a time such as 500ms, or off") }
    return time
  }

  func millimetres() throws(Fault) -> Double {
    let (number, unit) = try quantity(like: "4mm")
    guard let scale = ["mm": 1.0, "cm": 10][unit] ?? (unit.isEmpty && number == 0 ? 0 : nil) else {
      throw fault("\(unit.isEmpty ? "the unit is missing" : "unknown unit \(unit.quoted)"); write mm, as in 4mm")
    }
    guard number * scale <= 1000 else { throw fault("\(value.quoted) is more than the limit of 1000mm") }
    return number * scale
  }

  /// Nil for `auto`.
  func automaticBoolean() throws(Fault) -> Bool? {
    if value.lowercased() == "auto" { return nil }
    do { return try boolean() } catch { throw fault(unknown("value", value, known: ["auto", "yes", "no"])) }
  }

  /// Nil for `auto`.
  func sensing() throws(Fault) -> Sensing? {
    let known = ["auto", "force", "area"]
    guard known.contains(value.lowercased()) else { throw fault(unknown("value", value, known: known)) }
    return Sensing(rawValue: value.lowercased())
  }

  /// Other keys are switched with yes and no, so those are understood too.
  func hapticStrength() throws(Fault) -> HapticStrength {
    if let strength = HapticStrength(rawValue: value.lowercased()) { return strength }
    if let isOn = try? boolean() { return isOn ? .medium : .off }
    throw fault(unknown("value", value, known: HapticStrength.allCases.map(\.rawValue)))
  }

  func matrix() throws(Fault) -> CalibrationMatrix {
    // Between six words a comma is a decimal mark or a trailing separator; otherwise it separates.
    let spaced = value.split(whereSeparator: \.isWhitespace).map { String($0.dropLast($0.last == "," ? 1 : 0)) }
    let numbers = (spaced.count == 6 ? spaced : list).map(Double.init(typed:))
    guard numbers.count == 6, !numbers.contains(nil) else {
      throw fault("expected six numbers, such as 0 -1 1 1 0 0, not \(value.quoted)")
    }
    guard let matrix = CalibrationMatrix(numbers.compactMap { $0 }) else {
      throw fault("these numbers flatten the device to a line, or are beyond ±1000")
    }
    return matrix
  }

  /// A number that is not negative, and its unit in lower case.
  private func quantity(like example: String) throws(Fault) -> (number: Double, unit: String) {
    let text = value.lowercased()
    let digits = text.prefix(while: \.isPartOfNumber)
    guard let number = Double(typed: String(digits)) else {
      throw fault(text.isEmpty ? "the value is missing; write \(example)" : "expected \(example), not \(value.quoted)")
    }
    guard number >= 0 else { throw fault("must not be negative") }
    let unit = text[digits.endIndex...].trimmed
    if unit == "g", let point = digits.firstIndex(of: "."), digits[point...].count == 4 {
      throw fault("in \(value.quoted) the point could mark thousands or decimals; write whole grams without it")
    }
    if let comma = digits.firstIndex(of: ","), digits[comma...].count == 4, number >= 1, unit != "%" {
      throw fault("in \(value.quoted) the comma could mark thousands or decimals; leave it out or write a point")
    }
    return (number, unit)
  }
}

extension Character {
  fileprivate var isPartOfNumber: Bool { "0123456789.,+-".contains(self) }
}

extension Double {
  /// A plain decimal number, with a point or a comma.
  fileprivate init?(typed text: String) {
    guard text.allSatisfy(\.isPartOfNumber), let number = Double(String(text.map { $0 == "," ? "." : $0 })),
      number.isFinite
    else { return nil }
    self = number
  }
}
