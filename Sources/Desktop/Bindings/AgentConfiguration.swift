import PeekPopModel
import PeekPopText

/// What `agent.conf` says. Without a file there is feedback, and no binding.
package struct AgentConfiguration: Equatable, Sendable {
  package static let sectionNames = ["binding", "action", "feedback", "links"]

  package private(set) var bindings: [Binding] = []
  /// With the actions, and with those that are switched off.
  package private(set) var allBindings: [Binding] = []
  /// Whether a step gets feedback. One that is left out does, unless the pad ticks.
  package private(set) var feedback: [FeedbackStep: Bool] = [:]
  /// Off for machines where feedbackd runs but has neither a motor nor a sound for buttons.
  package private(set) var usesFeedbackd = true

  /// Whether a peek on a link fetches its page unasked.
  package private(set) var fetchesPages = false
  package private(set) var fetchesLocalPages = false

  package init() {}

  package init(_ bytes: [UInt8], file: String) throws(Faults) {
    let faults = INIFile(bytes, file: file).faults { read($0) }
    guard faults.isEmpty else { throw Faults(faults) }
    bindings = allBindings.filter { $0.isEnabled && $0.title == nil }
  }

  /// What the bindings ask of the desktop.
  package var needs: Abilities { Abilities(bindings.map(\.needs)) }

  package var hasFeedback: Bool { FeedbackStep.allCases.contains { feedback[$0] != false } }

  /// The user's own, for a card.
  package func actions(given facts: PressFacts) -> [Binding] {
    allBindings.filter { $0.isEnabled && $0.title != nil && $0.contextMatch.matches(facts) == true }
  }

  private mutating func read(_ section: INIFile.Section) -> [Fault] {
    switch section.name {
    case "binding", "action":
      do { allBindings.append(try Binding(section)) } catch { return error.all }
      return []
    case "feedback":
      return readFeedback(section)
    case "links":
      return readLinks(section)
    default:
      return [Fault(unknown("section", section.name, known: Self.sectionNames), at: section.place)]
    }
  }

  private mutating func readLinks(_ section: INIFile.Section) -> [Fault] {
    guard section.label.isEmpty else { return [Fault("[links] takes no name", at: section.place)] }
    return section.faults(knowing: LinkSetting.allCases.map(\.rawValue)) { entry throws(Fault) in
      switch try entry.choice(entry.key) as LinkSetting {
      case .showPages: fetchesPages = try entry.boolean()
      case .allowLocal: fetchesLocalPages = try entry.boolean()
      }
    }
  }

  private mutating func readFeedback(_ section: INIFile.Section) -> [Fault] {
    guard section.label.isEmpty else { return [Fault("[feedback] takes no name", at: section.place)] }
    return section.faults(knowing: FeedbackStep.allCases.map(\.rawValue) + ["use-feedbackd"]) { entry throws(Fault) in
      guard entry.key != "use-feedbackd" else {
        usesFeedbackd = try entry.boolean()
        return
      }
      let step: FeedbackStep = try entry.choice(entry.key)
      feedback[step] = entry.value.lowercased() == "auto" ? nil : try entry.boolean()
    }
  }
}

/// A key of `[links]`.
package enum LinkSetting: String, CaseIterable, Sendable {
  case showPages = "show-pages"
  case allowLocal = "allow-local"
}

/// A step of a press that the user can be told of.
package enum FeedbackStep: String, CaseIterable, Sendable {
  case peek, pop
}

extension AgentConfiguration {
  package var showsCards: Bool { bindings.contains { $0.recipe == .forceClick } }
}
