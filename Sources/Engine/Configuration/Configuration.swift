import PeekPopProtocol
import PeekPopText

/// The daemon's configuration. Without any file it is all built in.
package struct Configuration: Sendable {
  package static let sectionNames = ["daemon", "defaults", "device"]
  private static let daemonKeys = ["allow-users", "allow-groups", "force-stream", "own-settings"]

  struct DeviceSection: Sendable {
    var label: String
    var match = DeviceMatch<DeviceKind>()
    var overrides = Overrides()
  }

  package private(set) var allowedUsers: Placed<[String]>?
  package private(set) var allowedGroups: Placed<[String]>?
  package private(set) var forceStream = true
  package private(set) var allowsOwnSettings = true
  private(set) var defaults = Overrides()
  private(set) var devices: [DeviceSection] = []

  /// For each label, what its last section matches on.
  private var matches: [String: DeviceMatch<DeviceKind>] = [:]

  package init() {}

  /// Reads files in order; a later key replaces an earlier one.
  package init(_ files: [INIFile]) throws(Faults) {
    var faults: [Fault] = []
    for file in files where faults.count <= Faults.limit { faults += file.faults { read($0) } }
    faults += defaults.orderFaults
    guard faults.isEmpty else { throw Faults(faults) }
  }

  private mutating func read(_ section: INIFile.Section) -> [Fault] {
    switch section.name {
    case "device":
      return readDevice(section)
    case "daemon" where section.label.isEmpty:
      return section.faults { entry throws(Fault) in try readDaemon(entry) }
    case "defaults" where section.label.isEmpty:
      return section.faults { entry throws(Fault) in
        if try !defaults.read(entry) { throw Self.misplaced(entry, known: Overrides.keys) }
      }
    case "daemon", "defaults":
      return [Fault("[\(section.name)] takes no label", at: section.place)]
    default:
      return [Fault(unknown("section", section.name, known: Self.sectionNames), at: section.place)]
    }
  }

  private mutating func readDaemon(_ entry: INIEntry) throws(Fault) {
    switch entry.key {
    case "allow-users": allowedUsers = Placed(value: entry.list, place: entry.place)
    case "allow-groups": allowedGroups = Placed(value: entry.list, place: entry.place)
    case "force-stream": forceStream = try entry.boolean()
    case "own-settings": allowsOwnSettings = try entry.boolean()
    default: throw Self.misplaced(entry, known: Self.daemonKeys)
    }
  }

  private mutating func readDevice(_ section: INIFile.Section) -> [Fault] {
    var device = DeviceSection(label: section.label.lowercased())
    var faults = section.faults { entry throws(Fault) in
      if DeviceMatch<DeviceKind>.keys.contains(entry.key) {
        try device.match.read(entry)
      } else if try !device.overrides.read(entry) {
        throw Self.misplaced(entry, known: DeviceMatch<DeviceKind>.keys + Overrides.keys)
      }
    }
    // A drop-in may add to a section by repeating only its label.
    if !device.label.isEmpty {
      if device.match.isEmpty { device.match = matches[device.label] ?? device.match }
      matches[device.label] = device.match
    }
    if device.match.isEmpty && faults.isEmpty {
      let cause = "this [device] matches on nothing; add match-id, match-name or match-kind, or use [defaults]"
      faults.append(Fault(cause, at: section.place))
    }
    if !device.overrides.isEmpty { devices.append(device) }
    return faults + device.overrides.orderFaults
  }

  private static func misplaced(_ entry: INIEntry, known: [String]) -> Fault {
    let homes = [
      ("[daemon]", daemonKeys), ("[defaults] or a [device]", Overrides.keys),
      ("a [device]", DeviceMatch<DeviceKind>.keys),
    ]
    guard let (home, _) = homes.first(where: { $1.contains(entry.key) }) else {
      return Fault(unknown("key", entry.key, known: known), at: entry.place)
    }
    return Fault("the key \(entry.key.quoted) belongs in \(home)", at: entry.place)
  }
}
