import PeekPopText

/// Numbers with units, for the device table and for configuration files.
extension INIEntry {
  package func level(mayBeZero: Bool = false) throws(Fault) -> Level {
    let examples = "0.66, 66%, 450g or 2.5x"
    let (number, unit) = try quantity(like: examples)
    guard number > 0 || mayBeZero else { throw fault("must be more than zero") }
    switch unit {
    case "" where number <= 1: return .share(number)
    case "":
      let units = (number <= 10 ? ["x"] : []) + (number <= 100 ? ["%"] : []) + ["g"]
      let guesses = units.map { number.brief + $0 }.joined(separator: " or ")
      throw fault("a level without a unit is a share from 0 to 1; did you mean \(guesses)?")
    case "%" where number <= 100: return .share(number / 100)
    case "%": throw fault("\(number.brief)% is more than the device's whole range")
    case "g" where number <= 100_000: return .grams(number)
    case "g": throw fault("\(number.brief)g is more than the limit of 100000g")
    case "x", "×":
      guard number <= 100 else { throw fault("\(number.brief)x is more than the limit of 100x") }
      return .clicks(number)
    default: throw fault("unknown unit \(unit.quoted); write \(examples)")
    }
  }

  /// A number that is not negative, and its unit in lower case.
  package func quantity(like example: String) throws(Fault) -> (number: Double, unit: String) {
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
  package init?(typed text: String) {
    guard text.allSatisfy(\.isPartOfNumber), let number = Double(String(text.map { $0 == "," ? "." : $0 })),
      number.isFinite
    else { return nil }
    self = number
  }
}
