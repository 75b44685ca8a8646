import PeekPopProtocol
import PeekPopText

/// The profiles of `devices.conf`, in order, and what is wrong in that file.
package struct ProfileTable: Sendable {
  private static let keys = [
    "match-vendor", "match-has", "sensing", "evidence", "peek", "pop", "force-peek", "palm-size", "libinput-palm",
  ]

  package private(set) var profiles: [Profile] = []
  package private(set) var faults: [Fault] = []

  package init(_ bytes: [UInt8], file: String) {
    faults = INIFile(bytes, file: file).faults { read($0) }
  }

  private mutating func read(_ section: INIFile.Section) -> [Fault] {
    guard section.name == "device", !section.label.isEmpty else {
      return [Fault("expected [device NAME]", at: section.place)]
    }
    var profile = Profile(name: section.label)
    var hasSensing = false
    var peek: Level?
    var pop: Level?
    let faults = section.faults { entry throws(Fault) in
      switch entry.key {
      case _ where DeviceMatch<DeviceKind>.keys.contains(entry.key): try profile.match.read(entry)
      case "match-vendor": profile.vendor = try entry.integer(radix: 16, like: "05ac")
      case "match-has": profile.trait = try entry.choice(entry.value) as Profile.Trait
      case "sensing":
        profile.sensing = try entry.choice(entry.value)
        hasSensing = true
      case "evidence": profile.evidence = try entry.choice(entry.value)
      case "peek": peek = try entry.level()
      case "pop": pop = try entry.level()
      case "force-peek": profile.peeksByForce = try entry.boolean()
      case "palm-size": profile.palmSize = try entry.integer(like: "1600")
      case "libinput-palm":
        profile.libinputPalmPressure = entry.value == "off" ? nil : try entry.integer(like: "190, or off")
      default: throw Fault(unknown("key", entry.key, known: DeviceMatch<DeviceKind>.keys + Self.keys), at: entry.place)
      }
    }
    guard faults.isEmpty else { return faults }
    guard hasSensing else { return [Fault("the section does not say what the device is sensing", at: section.place)] }
    if peek != nil || pop != nil {
      guard let peek, let pop, peek.hasUnit(of: pop), peek.amount < pop.amount else {
        return [Fault("set both peek and pop, in one unit, with pop the higher", at: section.place)]
      }
      profile.ownLevels = LevelPair(peek: peek, pop: pop)
    }
    profiles.append(profile)
    return []
  }
}

extension INIEntry {
  fileprivate func integer<Number: FixedWidthInteger>(radix: Int = 10, like example: String) throws(Fault) -> Number {
    guard let number = Number(value, radix: radix), number > 0 else {
      throw fault("expected a number such as \(example), not \(value.quoted)")
    }
    return number
  }
}
