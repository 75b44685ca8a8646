import PeekPopProtocol
import PeekPopText

/// The moment of a press at which a binding runs.
package enum Trigger: String, CaseIterable, Sendable {
  case peek, pop, release
  case releaseAfterPeek = "release-after-peek"
  case releaseAfterPop = "release-after-pop"
}

/// A `[binding NAME]` section: a shell command of the user's, and when to run it.
package struct Binding: Equatable, Sendable {
  private static let keys = ["on", "run"] + DeviceMatch<DeviceKind>.keys

  package let name: String
  package let trigger: Trigger
  package let command: String
  /// Where `run` stands.
  package let place: Place
  private let match: DeviceMatch<DeviceKind>

  init(_ section: INIFile.Section) throws(Faults) {
    var trigger = Trigger?.none
    var run = INIEntry?.none
    var match = DeviceMatch<DeviceKind>()
    var faults = section.faults(knowing: Self.keys) { entry throws(Fault) in
      switch entry.key {
      case "on": trigger = try entry.choice(String(entry.value.map { $0 == "_" || $0 == " " ? "-" : $0 })) as Trigger
      case "run": run = try Self.checked(run: entry)
      default: try match.read(entry)
      }
    }
    // A key with a fault of its own is not also missing.
    if faults.isEmpty && trigger == nil {
      let triggers = Trigger.allCases.map(\.rawValue).joined(separator: ", ")
      faults.append(Fault("the binding has no 'on'; expected one of \(triggers)", at: section.place))
    } else if faults.isEmpty && run == nil {
      faults.append(Fault("the binding has no 'run'", at: section.place))
    }
    guard let trigger, let run, faults.isEmpty else { throw Faults(faults) }
    name = section.label.isEmpty ? "line \(section.place.line ?? 0)" : section.label
    self.trigger = trigger
    self.match = match
    command = run.verbatim
    place = run.place
  }

  private static func checked(run entry: INIEntry) throws(Fault) -> INIEntry {
    guard let first = entry.verbatim.first, first != "#" else { throw entry.fault("the command is missing") }
    guard !entry.verbatim.contains("\u{fffd}") else { throw entry.fault("the command is not UTF-8") }
    return entry
  }

  /// A device of a kind that this release does not know is nil, and matches only where nothing is asked of it.
  func applies(to device: Device?) -> Bool {
    device.map { match.matches(hardwareID: $0.hardwareID, name: $0.name, kind: $0.kind) } ?? match.isEmpty
  }
}

extension INIFile.Section {
  /// Reads every entry with a known key, and returns all that is wrong.
  func faults(knowing keys: [String], read: (INIEntry) throws(Fault) -> Void) -> [Fault] {
    faults { entry throws(Fault) in
      guard keys.contains(entry.key) else { throw Fault(unknown("key", entry.key, known: keys), at: entry.place) }
      try read(entry)
    }
  }
}
