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
  /// A name for the device's section and drop-in that stays the same from one calibration to the next.
  package var label: String {
    let words = "\(name.prefix(60)) \(hardwareID)".lowercased().split { !$0.isASCII || !($0.isLetter || $0.isNumber) }
    return words.joined(separator: "-")
  }

  package func holdSection(because reasons: [String]) -> String {
    section(
      comments: reasons + ["With hold, a still press peeks without force. There is no pop."], settings: ["hold = 500ms"]
    )
  }

  fileprivate func section(comments: [String], settings: [String]) -> String {
    // Apple's pads have one vendor id on USB and another on Bluetooth.
    let appleVendors = ["004c", "05ac"]
    let isApple = appleVendors.contains { hardwareID.hasPrefix($0) }
    let ids = isApple ? appleVendors.map { $0 + hardwareID.dropFirst(4) } : [hardwareID]
    var match = ["match-id = " + ids.joined(separator: " "), "match-kind = \(kind.rawValue)"]
    if hardwareID == "0000:0000" && !name.isEmpty {
      match.append("match-name = " + String(name.map { $0.isLetter || $0.isNumber || $0 == " " ? $0 : "?" }))
    }
    let lines = ["[device \(label)]"] + comments.map { "# " + $0 } + match + ["enabled = yes"] + settings
    return lines.joined(separator: "\n") + "\n"
  }
}
