import PeekPopConfiguration
import PeekPopDetection
import PeekPopProtocol

/// A report's settings, as the controls show them.
extension DeviceReport {
  package var isSwitchedOn: Bool { setting("enabled")?.value != "no" }
  package var peeksByHolding: Bool { setting("hold")?.value ?? "off" != "off" }
  package var sensesPressure: Bool { device.levels != nil }
  package var sensitivity: Sensitivity { setting("sensitivity").flatMap { Sensitivity(rawValue: $0.value) } ?? .medium }
  package var haptics: HapticStrength { setting("haptics").flatMap { HapticStrength(rawValue: $0.value) } ?? .medium }

  package func takes(_ key: String, from file: String) -> Bool { setting(key)?.origin.hasPrefix(file + ":") == true }

  /// The force at a meter's right end. Some pads use a hundredth of their range, so it follows the pop level, but not
  /// the sensitivity, whose effect on the marks should show.
  package func fullScale(for levels: Levels) -> Double { min(levels.pop / sensitivity.factor * 1.35, 1) }
}
