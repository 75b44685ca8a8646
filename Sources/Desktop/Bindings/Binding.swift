import PeekPopModel
import PeekPopProtocol
import PeekPopText

/// The moment of a press at which a binding runs.
package enum Trigger: String, CaseIterable, Sendable {
  case peek, pop, release
  case releaseAfterPeek = "release-after-peek"
  case releaseAfterPop = "release-after-pop"
}

/// A `[binding NAME]` section: a recipe or a shell command, and when to run it. Or an `[action NAME]`, which cards offer.
package struct Binding: Equatable, Sendable {
  private static let keys = ["on", "run", "take-click", "enabled"] + DeviceMatch<DeviceKind>.keys + ContextMatch.keys
  private static let actionKeys = ["title", "run", "enabled", "match-app", "match-target"]

  /// Of its row on a card. Nil unless it is an action.
  package let title: String?
  /// Empty for a binding without a name.
  let label: String
  package let trigger: Trigger
  package let command: String
  /// Nil for a command that starts with anything else.
  package let call: RecipeCall?
  package let takesClick: Bool
  package let isEnabled: Bool
  /// Where `run` stands.
  package let place: Place
  /// The number of the section's first line.
  let header: Int
  let contextMatch: ContextMatch
  let deviceMatch: DeviceMatch<DeviceKind>
  private var namesTarget = false

  init(_ section: INIFile.Section) throws(Faults) {
    let isAction = section.name == "action"
    var title = isAction ? section.label : nil
    var trigger: Trigger? = isAction ? .peek : nil
    var run: INIEntry?
    var takesClick = false
    var isEnabled = true
    var deviceMatch = DeviceMatch<DeviceKind>()
    var contextMatch = ContextMatch()
    var faults = section.faults(knowing: isAction ? Self.actionKeys : Self.keys) { entry throws(Fault) in
      switch entry.key {
      case "title": title = entry.value
      case "on": trigger = try entry.choice(entry.value.hyphenated) as Trigger
      case "run": run = try Self.checked(run: entry)
      case "take-click": takesClick = try entry.boolean()
      case "enabled": isEnabled = try entry.boolean()
      case _ where ContextMatch.keys.contains(entry.key): try contextMatch.read(entry)
      default: try deviceMatch.read(entry)
      }
    }
    // A key with a fault of its own is not also missing.
    if faults.isEmpty && trigger == nil {
      let triggers = Trigger.allCases.map(\.rawValue).joined(separator: ", ")
      faults.append(Fault("the binding has no 'on'; expected one of \(triggers)", at: section.place))
    } else if faults.isEmpty && run == nil {
      faults.append(Fault("the \(section.name) has no 'run'", at: section.place))
    } else if faults.isEmpty && title == "" {
      faults.append(Fault("the action has neither a name nor a 'title'", at: section.place))
    }
    guard let trigger, let run, faults.isEmpty else { throw Faults(faults) }
    header = section.place.line ?? 0
    label = section.label
    self.title = title
    self.trigger = trigger
    command = RunLine(run.verbatim).command
    call = isAction ? nil : RecipeCall(parsing: command)
    self.takesClick = takesClick
    place = run.place
    self.isEnabled = isEnabled
    self.contextMatch = contextMatch
    self.deviceMatch = deviceMatch
    namesTarget = mentions(["WORD", "SELECTION", "SENTENCE", "LANGUAGE", "LINK", "FILE"].map { "PEEKPOP_" + $0 })
  }

  package var name: String { label.isEmpty ? "line \(header)" : label }

  package var recipe: Recipe? { call?.recipe }
  /// False for a recipe that the agent carries out itself.
  package var isShellCommand: Bool { call?.isWholeLine != true }

  private static func checked(run entry: INIEntry) throws(Fault) -> INIEntry {
    guard let first = entry.verbatim.first, first != "#" else { throw entry.fault("the command is missing") }
    guard !entry.verbatim.contains("\u{fffd}") else { throw entry.fault("the command is not UTF-8") }
    return entry
  }

  /// A device of a kind that this release does not know is nil, and matches only where nothing is asked of it.
  package func applies(to device: Device?) -> Bool {
    guard let device else { return deviceMatch.isEmpty }
    return deviceMatch.matches(hardwareID: device.hardwareID, name: device.name, kind: device.kind)
  }

  package func runs(at moment: Trigger) -> Bool {
    trigger == moment || (trigger == .release && (moment == .releaseAfterPeek || moment == .releaseAfterPop))
  }

  /// Whether it is of no use without the word, link or file under the pointer.
  package var needsTarget: Bool {
    contextMatch.targets != nil || recipe?.needs.contains(.pointer) == true || namesTarget
  }

  /// Its `match-` keys that a desktop with these abilities cannot answer.
  package func keys(needingMoreThan abilities: Abilities) -> [String] {
    contextMatch.needs.filter { !abilities.contains($0.ability) }.map(\.key)
  }

  var needs: Abilities {
    // A recipe may stand anywhere in a command.
    let recipes = Recipe.allCases.filter {
      $0 == recipe || isShellCommand && mentions([$0.rawValue]) && mentions(["--do"])
    }
    return Abilities(recipes.map(\.needs) + contextMatch.needs.map(\.ability) + (needsTarget ? [.pointer] : []))
  }

  private func mentions(_ words: [String]) -> Bool {
    words.contains { word in command.utf8.indices.contains { command.utf8[$0...].starts(with: word.utf8) } }
  }
}

extension String {
  /// People write `top left` and `top_left` for `top-left`.
  var hyphenated: String { String(map { $0 == "_" || $0.isWhitespace ? "-" : $0 }) }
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
