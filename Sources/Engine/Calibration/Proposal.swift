import PeekPopConfiguration
import PeekPopDetection
import PeekPopProtocol
import PeekPopText

/// How well some settings judge a practice.
package struct Score: Equatable, Sendable {
  /// In ordinary use.
  package var falsePeeks: Int
  package var firmPresses: Int
  package var firmPeeks: Int
  package var firmPops: Int
  package var hardPresses: Int
  package var hardPops: Int

  package var mistakes: Int { falsePeeks + (firmPresses - firmPeeks) + firmPops + (hardPresses - hardPops) }

  /// A false peek costs a click, so no number of other gains makes up for one more.
  func isWorse(than other: Score) -> Bool { falsePeeks > other.falsePeeks || mistakes > other.mistakes }
}

/// The levels that a practice suggests, and how they do on it beside the present and the built-in ones.
package struct Proposal: Sendable {
  package enum Verdict: Equatable, Sendable {
    case improvement
    /// The present levels make no mistake.
    case alreadyRight
    case noBetter
    /// Better than the present levels, but the built-in ones are better still.
    case worseThanBuiltIn
    /// No level can tell ordinary use from firm presses. The section proposes `hold`.
    case overlap
  }

  package let device: Device
  /// A `[device]` section.
  package let section: String
  package let present: Score
  /// Nil for an overlap.
  package let proposed: Score?
  /// Nil if the built-in settings are the present ones.
  package let builtIn: Score?

  package var verdict: Verdict {
    if present.mistakes == 0 { return .alreadyRight }
    guard let proposed else { return .overlap }
    if proposed.isWorse(than: present) || proposed.mistakes == present.mistakes { return .noBetter }
    return builtIn.map(proposed.isWorse) == true ? .worseThanBuiltIn : .improvement
  }

  /// - Parameter files: The configuration in force.
  package init(from practice: Practice, files: [INIFile]) throws {
    let hardware = practice.hardware
    let resolution = Resolution(for: hardware, in: try Configuration(files))
    let settings = resolution.settings
    let measured = practice.replay(with: settings)
    device = Device(id: "d1", hardware: hardware, settings: settings, observed: measured.observed)
    if settings.isRelative, measured.observed.highest > 1 { throw CalibrationError.rangeTooSmall }
    let calibration = Calibration(
      ordinary: measured.attempts[.ordinary] ?? [], firm: measured.attempts[.firm] ?? [],
      hard: measured.attempts[.hard] ?? [], sensing: settings.sensing)
    guard let calibration else { throw CalibrationError.noFirmPress(needsClick: settings.requireClick) }

    let defaults = Settings(for: hardware)
    let isRelative = settings.sensing == .force && (settings.isRelative || defaults.isRelative)
    let measuredLevels = calibration.section(
      for: device, keepsSensing: resolution.origin(of: "sensing") != "profile",
      click: isRelative ? measured.observed.click : nil)
    // They fit this hand as they are.
    section = measuredLevels + (resolution.sensitivity == .medium ? "" : "sensitivity = medium\n")

    let firm = measured.attempts[.firm]?.withoutStrayTouches.count ?? 0
    let hard = measured.attempts[.hard]?.withoutStrayTouches.count ?? 0
    func score(_ replay: Practice.Replay) -> Score {
      Score(
        falsePeeks: replay.peeks[.ordinary] ?? 0, firmPresses: firm, firmPeeks: min(replay.peeks[.firm] ?? 0, firm),
        firmPops: min(replay.pops[.firm] ?? 0, firm), hardPresses: hard, hardPops: min(replay.pops[.hard] ?? 0, hard))
    }
    present = score(measured)
    builtIn = defaults == settings ? nil : score(practice.replay(with: defaults))
    // The text is what gets saved, so the text is what is tried.
    let changed = try Configuration(files + [INIFile(Array(section.utf8), file: "the calibration")])
    let newSettings = Resolution(for: hardware, in: changed).settings
    proposed = calibration.verdict == .overlap ? nil : score(practice.replay(with: newSettings))
  }
}

package enum CalibrationError: Error, Equatable, CustomStringConvertible {
  case noFirmPress(needsClick: Bool)
  case rangeTooSmall, noPressure, deviceGone

  package var description: String {
    switch self {
    case .noFirmPress(let needsClick):
      "found no firm press: one finger, held for a moment\(needsClick ? ", with a click" : "")"
    case .rangeTooSmall:
      "the pressure goes beyond the range that the device declares, so it cannot be measured; "
        + "levels such as 'peek = 2.5x' work all the same"
    case .noPressure: "the device has no pressure axis"
    case .deviceGone: "the device has gone"
    }
  }
}
