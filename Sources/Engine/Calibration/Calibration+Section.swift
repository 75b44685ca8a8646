import PeekPopConfiguration
import PeekPopDetection
import PeekPopProtocol
import PeekPopText

extension Calibration {
  /// A `[device]` section, with the margins that were found as its comments.
  /// - Parameters:
  ///   - keepsSensing: Whether the device's sensing comes from a file rather than from its profile.
  ///   - click: The force of the pad's click, if the levels are to be multiples of it.
  package func section(for device: Device, keepsSensing: Bool, click: Double? = nil) -> String {
    func text(_ force: Double) -> String { click.map { (force / $0).fixed(2) + "x" } ?? device.text(force: force) }
    func level(_ force: Double) -> String { device.unitsPerGram == nil && click == nil ? force.fixed(3) : text(force) }
    let found =
      "Ordinary use reached \(text(ordinary)), firm presses \(text(firm.lowerBound)) to \(text(firm.upperBound))."
    guard case .levels(let levels, let rule) = verdict else {
      return device.holdSection(because: [found, "They overlap, so no level can tell them apart."])
    }
    var comments = [
      found,
      "Margins: peek is \(text(levels.peek - ordinary)) above ordinary use and "
        + "\(text(firm.lowerBound - levels.peek)) below firm presses.",
      hard.map { "Hard presses reached \(text($0)), which is \(text($0 - levels.pop)) above pop." }
        ?? "No hard press was clearly harder than the firm ones, so pop is a guess and may be out of reach.",
    ]
    var settings = ["begin = \(level(levels.begin))", "peek = \(level(levels.peek))", "pop = \(level(levels.pop))"]
    switch rule {
    case .force:
      // An earlier calibration may have set this, and the new section replaces that one.
      if keepsSensing { settings.append("sensing = force") }
    case .area(let rise):
      if heavyClicks > 0 { comments[0] += " That leaves out \(heavyClicks) heavy click(s), which did not rise." }
      comments.append("Firm presses rose by \(text(firmRise)) or more after landing.")
      settings += ["rise = \(level(rise))"]
    case .forceInPlaceOfArea:
      comments.append("Firm presses land as hard as they end, so the rise rule is off: a flat thumb may now peek.")
      settings.append("sensing = force")
    }
    return device.section(comments: comments, settings: settings + ["hold = off"])
  }
}

extension Device {
  package func holdSection(because reasons: [String]) -> String {
    section(
      comments: reasons + ["With hold, a still press peeks without force. There is no pop."], settings: ["hold = 500ms"]
    )
  }

  fileprivate func section(comments: [String], settings: [String]) -> String {
    let lines = sectionStart.prefix(1) + comments.map { "# " + $0 } + sectionStart.dropFirst() + ["enabled = yes"]
    return (lines + settings).joined(separator: "\n") + "\n"
  }
}

extension INIEditor {
  /// Takes a calibration's keys into a user's file. Its comments are left out, as the next one could not replace them.
  package mutating func adopt(calibration section: String, of device: Device) {
    let entries = INIFile(Array(section.utf8), file: file).sections.flatMap(\.entries)
    set(entries.filter { !$0.key.hasPrefix("match-") }.map { ($0.key, $0.value) }, for: device)
  }
}
