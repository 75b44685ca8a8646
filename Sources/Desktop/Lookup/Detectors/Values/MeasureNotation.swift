import PeekPopGLib
import PeekPopModel
import PeekPopSystem

/// Amounts in metric and in American units. Gallons, pints and tons differ between countries, and pounds may be money.
enum MeasureNotation {
  private struct Unit {
    let names: String
    let isMetric: Bool
    let other: String
    let factor: Double
    var shift = 0.0
  }

  private static let units = [
    Unit(names: "mi mile miles", isMetric: false, other: "km", factor: 1.609344),
    Unit(names: "yd yard yards", isMetric: false, other: "m", factor: 0.9144),
    Unit(names: "ft foot feet", isMetric: false, other: "m", factor: 0.3048),
    Unit(names: "inch inches", isMetric: false, other: "cm", factor: 2.54),
    Unit(names: "lb lbs", isMetric: false, other: "kg", factor: 0.45359237),
    Unit(names: "oz ounce ounces", isMetric: false, other: "g", factor: 28.349523125),
    Unit(names: "mph", isMetric: false, other: "km/h", factor: 1.609344),
    Unit(names: "acre acres", isMetric: false, other: "ha", factor: 0.40468564224),
    Unit(names: "psi", isMetric: false, other: "bar", factor: 0.0689475729),
    Unit(names: "°F ℉", isMetric: false, other: "°C", factor: 5 / 9, shift: -160 / 9),
    Unit(names: "km/h", isMetric: true, other: "mph", factor: 1 / 1.609344),
    Unit(names: "km kilometer kilometers kilometre kilometres", isMetric: true, other: "mi", factor: 1 / 1.609344),
    Unit(names: "meter meters metre metres", isMetric: true, other: "ft", factor: 1 / 0.3048),
    Unit(names: "cm centimeters centimetres", isMetric: true, other: "in", factor: 1 / 2.54),
    Unit(names: "mm millimeters millimetres", isMetric: true, other: "in", factor: 1 / 25.4),
    Unit(names: "kg kilogram kilograms", isMetric: true, other: "lb", factor: 1 / 0.45359237),
    Unit(names: "g gram grams", isMetric: true, other: "oz", factor: 1 / 28.349523125),
    Unit(names: "ml", isMetric: true, other: "US fl oz", factor: 1 / 29.5735295625),
    Unit(names: "liter liters litre litres", isMetric: true, other: "US gal", factor: 1 / 3.785411784),
    Unit(names: "hectare hectares", isMetric: true, other: "acres", factor: 1 / 0.40468564224),
    Unit(names: "°C ℃", isMetric: true, other: "°F", factor: 9 / 5, shift: 32),
  ]

  private static let everyUnit = notation { _ in true }
  private static let foreignUnits = notation { $0.isMetric != readerIsMetric }

  static func notation(alsoOwnUnits: Bool) -> Notation { alsoOwnUnits ? everyUnit : foreignUnits }

  private static var readerIsMetric: Bool {
    let locale = ["LC_ALL", "LC_MEASUREMENT", "LANG"].lazy.compactMap(environment).first ?? ""
    return !locale.dropFirst(2).hasPrefix("_US")
  }

  private static func notation(for isWanted: @escaping @Sendable (Unit) -> Bool) -> Notation {
    let names = units.flatMap { $0.names.split(separator: " ") }.joined(separator: "|")
    // Neither a part of a longer number, nor of 5 ft 10 in, nor an area or a rate.
    let number = #"(?<!\d[ \x{A0}\x{202F}]|ft |feet )([−-]?[0-9][0-9.,]{0,14})"#
    return Notation(number + #"[ \x{A0}\x{202F}-]?("# + names + #")(?![²³/^]| [0-9]| per )"#) { match in
      guard let unit = units.first(where: { $0.names.split(separator: " ").contains(match[2][...]) }), isWanted(unit),
        let amount = amount(match[1], isEnglish: !unit.isMetric)
      else { return nil }
      return .measure(amount * unit.factor + unit.shift, unit: unit.other)
    }
  }

  /// 1,500 is one and a half in half of the world.
  private static func amount(_ text: String, isEnglish: Bool) -> Double? {
    let text = String(text.map { $0 == "−" ? "-" : $0 })
    if Pattern(#"^-?[1-9]\d{0,2}[.,]\d{3}$"#).first(in: text) != nil && !isEnglish { return nil }
    let isGrouped = Pattern(#"^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$"#).first(in: text) != nil
    return text.last?.isNumber == true
      ? Double(isGrouped ? text.filter { $0 != "," } : String(text.map { $0 == "," ? "." : $0 })) : nil
  }
}
