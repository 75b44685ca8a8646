import PeekPopProtocol

/// How one device is judged, once configuration and profile have been resolved.
package struct Settings: Equatable, Sendable {
  /// The begin level, unless it is set, as a share of the peek level.
  package static let beginShare = 0.7
  /// On a force sensor, another contact under this share of the peek level is resting.
  package static let restingShare = 0.35
  /// Even a slam shows its preview for this long.
  package static let shortestPreview: Microseconds = 100_000
  package static let usualRise = 0.15

  package var enabled: Bool
  package var sensing: Sensing
  package var levels: Levels
  package var dwell: Microseconds = 60_000
  /// In millimetres.
  package var slop = 4.0
  package var rise = usualRise
  /// Where set, time stands in for force.
  package var hold: Microseconds?
  package var requireClick: Bool
  package var calibration: CalibrationMatrix
  package var haptics = HapticStrength.medium

  /// The built-in settings.
  package init(for hardware: TouchHardware) {
    let profile = Profile.matching(hardware)
    let (peek, pop) = profile.levels(on: hardware)
    enabled = hardware.kind != .pen
    sensing = hardware.pressure == nil ? .nothing : profile.sensing
    levels = Levels(begin: peek * Self.beginShare, peek: peek, pop: pop)
    requireClick = hardware.kind == .touchpad && hardware.hasButton
    calibration = hardware.description.calibration ?? .identity
  }

  package var canBeginPresses: Bool { enabled && (sensing != .nothing || hold != nil) }
}

/// How strongly a pad that can tick does so at a peek and a pop.
package enum HapticStrength: String, CaseIterable, Sendable {
  case off, light, medium, firm
}

/// An amount of pressure as people write it.
package enum Level: Equatable, Sendable {
  case share(Double)
  case grams(Double)

  /// Nil for grams on a device that does not report them. Grams beyond its range give more than 1.
  package func share(on hardware: TouchHardware) -> Double? {
    switch self {
    case .share(let share): return share
    case .grams(let grams):
      guard let unitsPerGram = hardware.unitsPerGram, let axis = hardware.pressure else { return nil }
      return grams * Double(unitsPerGram) / axis.span
    }
  }
}

extension Device {
  package init(id: String, hardware: TouchHardware, settings: Settings) {
    self.init(
      id: id, name: hardware.description.name, hardwareID: hardware.description.hardwareID,
      seat: hardware.description.seat, kind: hardware.kind, sensing: settings.sensing,
      rawMinimum: hardware.pressure.map { Int($0.minimum) }, rawMaximum: hardware.pressure.map { Int($0.maximum) },
      unitsPerGram: hardware.unitsPerGram, widthMM: hardware.size.x, heightMM: hardware.size.y,
      enabled: settings.canBeginPresses && hardware.reportsPosition, requireClick: settings.requireClick,
      levels: settings.sensing == .nothing ? nil : settings.levels)
  }
}
