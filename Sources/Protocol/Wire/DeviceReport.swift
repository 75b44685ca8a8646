/// Whether peek will work on a device, and if not, why.
package enum Outlook: String, CaseIterable, Sendable {
  case works
  case needsCalibration = "needs_calibration"
  case disabled
  case noPressure = "no_pressure"
  case unreachable
  case unsupported
}

/// A device with everything that `peekpopctl devices` says about it.
package struct DeviceReport: Equatable, Sendable {
  package struct Setting: Equatable, Sendable {
    package var key: String
    package var value: String
    package var origin: String

    package init(key: String, value: String, origin: String) {
      self.key = key
      self.value = value
      self.origin = origin
    }
  }

  /// What the levels have learnt of the user, written as in a configuration file.
  package struct Hand: Equatable, Sendable {
    /// Of ordinary clicks and drags. Nil until there have been enough.
    package var force: String?
    /// The peek level, if it has risen for this hand.
    package var peek: String?

    package init(force: String?, peek: String?) {
      self.force = force
      self.peek = peek
    }
  }

  package var device: Device
  /// Nil for a recording.
  package var node: String?
  package var profile: String
  package var settings: [Setting]
  package var warnings: [String]
  package var outlook: Outlook
  package var explanation: String
  /// Set when `device.ticks` is false.
  package var whyNoTicks: String?
  /// The highest raw pressure so far, if it is over the declared maximum.
  package var pressureBeyondRange: Int?
  /// The raw pressure over which libinput freezes the pointer, if a peek can get there.
  package var pointerFreezesAbove: Int?
  /// Whether its event node takes `FF_HAPTIC`.
  package var takesEffects = false
  /// Nil where the levels do not learn.
  package var hand: Hand?
  /// A level to offer, while presses keep stalling short of the peek.
  package var lowerPeek: String?

  package init(
    device: Device, node: String?, profile: String, settings: [Setting], warnings: [String], outlook: Outlook,
    explanation: String
  ) {
    self.device = device
    self.node = node
    self.profile = profile
    self.settings = settings
    self.warnings = warnings
    self.outlook = outlook
    self.explanation = explanation
  }

  package func setting(_ key: String) -> Setting? { settings.first { $0.key == key } }
}

/// A touch device that the daemon knows of but cannot read.
package struct UnreadableDevice: Equatable, Sendable {
  package var node: String
  package var name: String
  package var explanation: String

  package init(node: String, name: String, explanation: String) {
    self.node = node
    self.name = name
    self.explanation = explanation
  }
}

/// The reply to `DescribeDevices`.
package struct DeviceSurvey: Equatable, Sendable {
  package var devices: [DeviceReport]
  package var unreadable: [UnreadableDevice]

  package init(devices: [DeviceReport], unreadable: [UnreadableDevice]) {
    self.devices = devices
    self.unreadable = unreadable
  }
}

extension DeviceReport: JSONRepresentable {
  package var json: JSONValue {
    let settings = settings.map { ["key": $0.key, "value": $0.value, "origin": $0.origin] as JSONValue }
    return [
      "device": device, "node": node, "profile": profile, "settings": settings, "warnings": warnings,
      "outlook": outlook.rawValue, "explanation": explanation, "why_no_ticks": whyNoTicks,
      "pressure_beyond_range": pressureBeyondRange, "pointer_freezes_above": pointerFreezesAbove,
      "takes_effects": takesEffects, "hand": hand.map { ["force": $0.force, "peek": $0.peek] as JSONValue },
      "lower_peek": lowerPeek,
    ]
  }

  fileprivate init?(json: JSONValue) {
    guard let device = Device(json: json["device"]) else { return nil }
    let settings = (json["settings"].array ?? []).map {
      Setting(key: $0["key"].string ?? "", value: $0["value"].string ?? "", origin: $0["origin"].string ?? "")
    }
    self.init(
      device: device, node: json["node"].string, profile: json["profile"].string ?? "", settings: settings,
      warnings: (json["warnings"].array ?? []).compactMap(\.string), outlook: json["outlook"].named() ?? .unsupported,
      explanation: json["explanation"].string ?? "")
    whyNoTicks = json["why_no_ticks"].string
    pressureBeyondRange = json["pressure_beyond_range"].int
    pointerFreezesAbove = json["pointer_freezes_above"].int
    takesEffects = json["takes_effects"].bool ?? false
    hand = json["hand"] == .null ? nil : Hand(force: json["hand"]["force"].string, peek: json["hand"]["peek"].string)
    lowerPeek = json["lower_peek"].string
  }
}

extension DeviceSurvey: JSONRepresentable {
  package var json: JSONValue {
    let unreadable = unreadable.map { ["node": $0.node, "name": $0.name, "explanation": $0.explanation] as JSONValue }
    return ["devices": devices, "unreadable": unreadable]
  }

  package init(json: JSONValue) {
    devices = (json["devices"].array ?? []).compactMap(DeviceReport.init(json:))
    unreadable = (json["unreadable"].array ?? []).map {
      UnreadableDevice(
        node: $0["node"].string ?? "", name: $0["name"].string ?? "", explanation: $0["explanation"].string ?? "")
    }
  }
}
