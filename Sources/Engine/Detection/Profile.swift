import PeekPopProtocol
import PeekPopText

/// What is known about a family of devices: one section of `devices.conf`, which explains each key.
package struct Profile: Equatable, Sendable {
  /// How far the levels are confirmed.
  package enum Evidence: String, CaseIterable, Sendable {
    case presses, reports
    case ordinaryUse = "ordinary-use"
    case nothing = "none"

    package var words: String {
      switch self {
      case .presses: "confirmed on recordings of ordinary use and of hard presses"
      case .ordinaryUse: "checked against recordings of ordinary use, but not of hard presses"
      case .reports: "unconfirmed, based on what others report"
      case .nothing: "unconfirmed"
      }
    }
  }

  /// What a device must show, beyond its ids.
  enum Trait: String, CaseIterable, Sendable {
    case grams, pressurepad
    case noPressure = "no-pressure"
  }

  package let name: String
  var match = DeviceMatch<DeviceKind>()
  var vendor: UInt16?
  var trait: Trait?
  package internal(set) var sensing = Sensing.area
  package internal(set) var evidence = Evidence.nothing
  var ownLevels: LevelPair?
  var peeksByForce = true
  /// In the units of `ABS_MT_TOUCH_MAJOR`.
  var palmSize: Int32?
  /// In the units of `ABS_MT_PRESSURE`.
  package internal(set) var libinputPalmPressure: Int32? = 130

  /// A test keeps the built-in table free of faults.
  package static let table = ProfileTable(PackageResources.devices_conf, file: "devices.conf")

  static func matching(_ description: DeviceDescription, kind: DeviceKind, pressure: Axis?) -> Profile {
    table.profiles.first { $0.matches(description, kind: kind, pressure: pressure) } ?? Profile(name: "unknown device")
  }

  /// The levels of a device on which the user has set none.
  package func levels(on hardware: TouchHardware, sensing: Sensing) -> LevelPair {
    // A range without units may be invented, cut short or ten times too large. The click is the one known force.
    let hasClick = sensing == .force && hardware.kind == .touchpad && hardware.hasButton
    let usual: LevelPair = hardware.unitsPerGram != nil ? .grams : hasClick ? .clicks : .shares
    guard let ownLevels, ownLevels.peek.share(on: hardware) != nil else { return usual }
    return usual == .grams && ownLevels.peek.hasUnit(of: LevelPair.shares.peek) ? usual : ownLevels
  }

  private func matches(_ description: DeviceDescription, kind: DeviceKind, pressure: Axis?) -> Bool {
    let hasTrait =
      switch trait {
      case nil: true
      case .grams: pressure?.resolution ?? 0 > 0
      case .pressurepad: description.properties.contains(Evdev.Property.pressurePad)
      case .noPressure: pressure == nil
      }
    return hasTrait && (vendor ?? description.vendor) == description.vendor
      && match.matches(hardwareID: description.hardwareID, name: description.name, kind: kind)
  }
}
