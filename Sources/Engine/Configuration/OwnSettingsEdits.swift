import PeekPopProtocol
import PeekPopText

/// The changes that the tools make to a user's `peekpop.conf`.
extension INIEditor {
  /// For every device, so it also takes the place of those that single devices had.
  package mutating func setSensitivity(_ sensitivity: Sensitivity) {
    for header in headers(named: "device").reversed() { remove("sensitivity", fromSection: header) }
    let header = headers(named: "defaults").last ?? append(section: "[defaults]")
    set("sensitivity", to: sensitivity.rawValue, inSection: header)
  }

  /// Sets keys in the device's own section, which is added if there is none or a later one could hide it.
  package mutating func set(_ values: [(key: String, value: String)], for device: Device) {
    let last = sections(matching: device).last
    let reusable = last?.label == device.label ? last?.place.line : nil
    let header = reusable ?? append(section: device.sectionStart.joined(separator: "\n"))
    for (key, value) in values { set(key, to: value, inSection: header) }
  }

  /// Takes the daemon's offer, which is the level as it is to count.
  package mutating func lower(peek: String, for device: Device) {
    set([("peek", peek), ("sensitivity", Sensitivity.medium.rawValue)], for: device)
  }

  /// Takes what a calibration sets out of the device's own sections.
  package mutating func removeCalibration(of device: Device) {
    for section in sections(matching: device).reversed() where section.label == device.label {
      for key in ["begin", "peek", "pop", "rise", "sensing"] { remove(key, fromSection: section.place.line ?? 0) }
    }
  }

  private func headers(named name: String) -> [Int] {
    parsed.sections.filter { $0.name == name }.compactMap(\.place.line)
  }

  /// With those that have only a label, as they may take their `match-` keys from one that matches.
  private func sections(matching device: Device) -> [INIFile.Section] {
    parsed.sections.filter { section in
      var match = DeviceMatch<DeviceKind>()
      for entry in section.entries where DeviceMatch<DeviceKind>.keys.contains(entry.key) { try? match.read(entry) }
      return section.name == "device"
        && match.matches(hardwareID: device.hardwareID, name: device.name, kind: device.kind)
    }
  }
}

extension Device {
  /// A name for the device's section and drop-in that stays the same from one calibration to the next.
  package var label: String {
    let words = "\(name.prefix(60)) \(hardwareID)".lowercased().split { !$0.isASCII || !($0.isLetter || $0.isNumber) }
    return words.joined(separator: "-")
  }

  /// The header and the `match-` keys of a section for this device.
  package var sectionStart: [String] {
    // Apple's pads have one vendor id on USB and another on Bluetooth.
    let appleVendors = ["004c", "05ac"]
    let isApple = appleVendors.contains { hardwareID.hasPrefix($0) }
    let ids = isApple ? appleVendors.map { $0 + hardwareID.dropFirst(4) } : [hardwareID]
    var lines = ["[device \(label)]", "match-id = " + ids.joined(separator: " "), "match-kind = \(kind.rawValue)"]
    if hardwareID == "0000:0000" && !name.isEmpty {
      lines.append("match-name = " + String(name.map { $0.isLetter || $0.isNumber || $0 == " " ? $0 : "?" }))
    }
    return lines
  }
}
