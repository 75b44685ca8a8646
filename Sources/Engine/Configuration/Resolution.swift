import PeekPopDetection
import PeekPopProtocol
import PeekPopText

/// One device's settings, and where each came from.
package struct Resolution: Sendable {
  package let hardware: TouchHardware
  package private(set) var settings: Settings
  /// What in the configuration could not be applied to this device.
  package private(set) var warnings: [Fault] = []
  private var places: [String: Place] = [:]

  /// The sections that apply, most important first. `[defaults]` is the last.
  private let sections: [Overrides]

  package init(for hardware: TouchHardware, in configuration: Configuration) {
    let description = hardware.description
    let matching = configuration.devices.filter {
      $0.match.matches(hardwareID: description.hardwareID, name: description.name, kind: hardware.kind)
    }
    self.hardware = hardware
    sections = matching.reversed().map(\.overrides) + [configuration.defaults]
    settings = Settings(for: hardware)

    if let enabled = lookUp("enabled", \.enabled) { settings.enabled = enabled }
    if hardware.pressure != nil, case let sensing?? = lookUp("sensing", \.sensing) { settings.sensing = sensing }
    if let dwell = lookUp("dwell", \.dwell) { settings.dwell = dwell }
    if let slop = lookUp("slop", \.slop) { settings.slop = slop }
    if let hold = lookUp("hold", \.hold) { settings.hold = hold }
    if case let click?? = lookUp("require-click", \.requireClick) { settings.requireClick = click }
    if let matrix = lookUp("calibration-matrix", \.calibration) { settings.calibration = matrix }
    if let haptics = lookUp("haptics", \.haptics) { settings.haptics = haptics }
    if hardware.pressure != nil { resolveLevels() }
  }

  /// `FILE:LINE`, or what stands in for the setting when no file has it.
  package func origin(of key: String) -> String {
    if let place = places[key] { return place.description }
    switch key {
    case "begin": return "\(Settings.beginShare.brief) × peek"
    case "sensing", "peek", "pop": return "profile"
    case "calibration-matrix" where hardware.description.calibration != nil: return "udev"
    default: return "built in"
    }
  }

  private mutating func lookUp<Value>(_ key: String, _ setting: (Overrides) -> Placed<Value>?) -> Value? {
    guard let found = sections.compactMap(setting).first else { return nil }
    places[key] = found.place
    return found.value
  }

  private mutating func resolveLevels() {
    if let rise = lookUp(level: "rise", \.rise) { settings.rise = rise }
    let peek = lookUp(level: "peek", \.peek) ?? settings.levels.peek
    let pop = lookUp(level: "pop", \.pop) ?? settings.levels.pop
    let begin = lookUp(level: "begin", \.begin) ?? peek * Settings.beginShare
    if begin < peek && peek < pop {
      settings.levels = Levels(begin: begin, peek: peek, pop: pop)
    } else if let place = ["peek", "pop", "begin"].compactMap({ places.removeValue(forKey: $0) }).first {
      let order = "begin < peek < pop does not hold (\(begin.brief), \(peek.brief), \(pop.brief))"
      warnings.append(
        Fault("\(order) for \(hardware.description.name.quoted), which keeps its profile's levels", at: place))
    }
  }

  private mutating func lookUp(level key: String, _ setting: (Overrides) -> Placed<Level>?) -> Double? {
    for (index, section) in sections.enumerated() {
      guard let level = setting(section) else { continue }
      let isDefault = index == sections.count - 1
      // A share meant for ordinary pads would be kilograms on one that reports grams.
      if isDefault, case .share = level.value, hardware.unitsPerGram != nil { continue }
      if let share = level.value.share(on: hardware) {
        places[key] = level.place
        return share
      }
      if !isDefault {
        let cause = "\(hardware.description.name.quoted) does not report grams, so this \(key) is ignored"
        warnings.append(Fault(cause, at: level.place))
      }
    }
    return nil
  }
}
