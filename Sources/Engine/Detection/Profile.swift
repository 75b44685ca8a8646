import PeekPopProtocol

/// What is known about a family of devices.
package struct Profile: Sendable {
  /// How far the levels are confirmed.
  package enum Evidence: String, Sendable {
    case pressesRecorded = "confirmed on recordings of ordinary use and of hard presses"
    case ordinaryUseRecorded = "checked against recordings of ordinary use, but not of hard presses"
    case reported = "unconfirmed, based on what others report"
    case untested = "unconfirmed"
  }

  /// What a device must show, beyond its ids.
  enum Trait: Sendable {
    case reportsGrams, pressurePadProperty, pen, noPressure
    case namePrefix(String)
  }

  package var name: String
  var vendors: [UInt16]?
  var products: [UInt16]?
  var trait: Trait?
  package var sensing: Sensing
  package var evidence: Evidence
  /// For an axis without units, and for one that reports grams.
  var shares = (peek: 0.66, pop: 0.90)
  var grams = (peek: 450.0, pop: 750.0)

  /// The first row that matches counts, so particular devices stand before general rules.
  static let table: [Profile] = [
    Profile(name: "Wacom pen", vendors: [0x056a], trait: .pen, sensing: .force, evidence: .untested),
    Profile(name: "pen", trait: .pen, sensing: .force, evidence: .untested),
    Profile(
      name: "Magic Trackpad 2", vendors: [0x05ac, 0x004c], products: [0x0265, 0x0324], sensing: .force,
      evidence: .pressesRecorded),
    Profile(
      name: "Apple Silicon MacBook", vendors: [0x05ac], trait: .reportsGrams, sensing: .force, evidence: .reported),
    Profile(
      name: "Intel MacBook (bcm5974)", vendors: [0x05ac], trait: .namePrefix("bcm5974"), sensing: .area,
      evidence: .ordinaryUseRecorded),
    Profile(
      name: "Intel MacBook (applespi)", trait: .namePrefix("apple spi touchpad"), sensing: .area, evidence: .untested),
    Profile(
      name: "Elan haptic pad", vendors: [0x04f3], products: [0x323b, 0x3267], sensing: .force,
      evidence: .ordinaryUseRecorded),
    Profile(
      name: "Sensel haptic pad", vendors: [0x2c2f], products: [0x0028, 0x002d, 0x0033, 0x0034], sensing: .force,
      evidence: .reported),
    Profile(
      name: "Synaptics pressurepad", vendors: [0x06cb],
      products: [0xce37, 0xcfa0, 0xcfd2, 0xcff8, 0xcff9, 0xd01a, 0xd01d], sensing: .force, evidence: .untested),
    Profile(
      name: "Goodix pressurepad", vendors: [0x27c6],
      products: [0x01e0, 0x01e7, 0x01e8, 0x01e9, 0x0f60, 0x0f61, 0x0f62, 0x0f95], sensing: .force, evidence: .untested),
    Profile(name: "device without pressure", trait: .noPressure, sensing: .nothing, evidence: .untested),
    Profile(name: "device that reports grams", trait: .reportsGrams, sensing: .force, evidence: .untested),
    Profile(name: "pressurepad", trait: .pressurePadProperty, sensing: .force, evidence: .untested),
  ]

  /// Most devices report contact area and call it pressure.
  private static let fallback = Profile(name: "contact-area device", sensing: .area, evidence: .ordinaryUseRecorded)

  package static func matching(_ hardware: TouchHardware) -> Profile {
    table.first { $0.matches(hardware) } ?? fallback
  }

  func levels(on hardware: TouchHardware) -> (peek: Double, pop: Double) {
    (
      Level.grams(grams.peek).share(on: hardware) ?? shares.peek,
      Level.grams(grams.pop).share(on: hardware) ?? shares.pop
    )
  }

  private func matches(_ hardware: TouchHardware) -> Bool {
    let description = hardware.description
    guard vendors?.contains(description.vendor) != false, products?.contains(description.product) != false else {
      return false
    }
    return switch trait {
    case nil: true
    case .reportsGrams: hardware.unitsPerGram != nil
    case .pressurePadProperty: description.properties.contains(Evdev.Property.pressurePad)
    case .pen: hardware.kind == .pen
    case .noPressure: hardware.pressure == nil
    case .namePrefix(let prefix): description.name.lowercased().hasPrefix(prefix)
    }
  }
}
