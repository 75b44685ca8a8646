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
  private var popFollowsPeek = false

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

    if hardware.pressure != nil, case let sensing?? = lookUp("sensing", \.sensing) {
      settings = Settings(for: hardware, sensing: sensing)
    }
    if let enabled = lookUp("enabled", \.enabled) { settings.enabled = enabled }
    if let dwell = lookUp("dwell", \.dwell) { settings.dwell = dwell }
    if let slop = lookUp("slop", \.slop) { settings.slop = slop }
    // A hand that needs more slop also cannot hold as still.
    settings.drift = lookUp("drift", \.drift) ?? max(settings.drift, settings.slop / 8)
    if let clickTime = lookUp("click-time", \.clickTime) { settings.clickTime = clickTime }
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
    case "pop" where popFollowsPeek && places["peek"] != nil: return "above peek"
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
    if let rise = lookUp(level: "rise", \.rise)?.share(on: hardware) { settings.rise = rise }
    let builtIn = hardware.profile.levels(on: hardware, sensing: settings.sensing)
    let ownPeek = lookUp(level: "peek", \.peek)
    let ownPop = lookUp(level: "pop", \.pop)
    let begin = lookUp(level: "begin", \.begin)
    let peek = ownPeek ?? builtIn.peek
    let pop = ownPop ?? pop(above: peek, builtIn: builtIn)

    var chosen = settings
    chosen.setLevels(begin: begin, peek: peek, pop: pop, on: hardware)
    chosen.levelsMayShrink = ownPeek == nil && ownPop == nil
    // A level for all devices is no word on one whose plain click saturates.
    if sections.dropLast().contains(where: { $0.peek?.place == places["peek"] }) && ownPeek != nil {
      chosen.peeksByForce = true
    }
    // A multiple of the click can be compared with a fixed level only once the pad has clicked.
    let levels = chosen.levels
    let isBeginLower = levels.begin < levels.peek || (chosen.multiples.begin == nil) != (peek.multiple == nil)
    let isPopHigher = levels.pop > levels.peek || (pop.multiple == nil) != (peek.multiple == nil)
    if isBeginLower && isPopHigher {
      settings = chosen
    } else if let place = ["peek", "pop", "begin"].compactMap({ places.removeValue(forKey: $0) }).first {
      let values = [begin ?? peek.with(amount: peek.amount * Settings.beginShare), peek, pop].map(\.text)
      let order = "begin < peek < pop does not hold (\(values.joined(separator: ", ")))"
      warnings.append(
        Fault("\(order) for \(hardware.description.name.quoted), which keeps its profile's levels", at: place))
    }
  }

  /// The pop level where the user has set none. It is relative if the peek level is, and stays above it.
  private mutating func pop(above peek: Level, builtIn: LevelPair) -> Level {
    let isAlike = (peek.multiple == nil) == (builtIn.peek.multiple == nil)
    let pop = isAlike ? builtIn.pop : LevelPair.usual(like: peek).pop
    guard pop.share(on: hardware) ?? 0 <= peek.share(on: hardware) ?? 0 else { return pop }
    popFollowsPeek = true
    return peek.followingPop
  }

  private mutating func lookUp(level key: String, _ setting: (Overrides) -> Placed<Level>?) -> Level? {
    for (index, section) in sections.enumerated() {
      guard let level = setting(section) else { continue }
      let isDefault = index == sections.count - 1
      if isDefault && !suitsDevice(level.value) { continue }
      if level.value.share(on: hardware) != nil {
        places[key] = level.place
        return level.value
      }
      if !isDefault && warnings.count < Faults.limit {
        let lack = level.value.multiple == nil ? "does not report grams" : "has no button to click"
        warnings.append(
          Fault("\(hardware.description.name.quoted) \(lack), so this \(key) is ignored", at: level.place))
      }
    }
    return nil
  }

  /// Whether a level in `[defaults]` can have been meant for this device.
  private func suitsDevice(_ level: Level) -> Bool {
    switch level {
    // A share meant for ordinary pads would be kilograms on one that reports grams.
    case .share: hardware.unitsPerGram == nil
    // Where pressure is contact size, a click reads like a resting finger.
    case .clicks: settings.sensing == .force
    case .grams: true
    }
  }
}

extension Level {
  /// The pop level for a peek level that is set at or above the built-in pop.
  var followingPop: Level {
    let usual = LevelPair.usual(like: self)
    let proportional = amount * usual.pop.amount / usual.peek.amount
    // Halfway to the end of the range keeps it within reach.
    if case .share = self, amount < 1 { return .share(min(proportional, (amount + 1) / 2)) }
    return with(amount: proportional)
  }
}
