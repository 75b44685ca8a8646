import PeekPopText

/// What `agent.conf` says. Without a file there is feedback, and no binding.
package struct AgentConfiguration: Equatable, Sendable {
  package static let sectionNames = ["binding", "feedback"]

  package private(set) var bindings: [Binding] = []
  /// The steps that get feedback.
  package private(set) var feedback = Set(FeedbackStep.allCases)
  /// Off for machines where feedbackd runs but has neither a motor nor a sound for buttons.
  package private(set) var usesFeedbackd = true

  package init() {}

  package init(_ bytes: [UInt8], file: String) throws(Faults) {
    let text = INIFile(bytes, file: file)
    var faults = text.faults
    for section in text.sections {
      switch section.name {
      case "binding": do { bindings.append(try Binding(section)) } catch { faults += error.all }
      case "feedback": faults += readFeedback(section)
      default: faults.append(Fault(unknown("section", section.name, known: Self.sectionNames), at: section.place))
      }
    }
    guard faults.isEmpty else { throw Faults(faults.sorted { $0.place.line ?? 0 < $1.place.line ?? 0 }) }
  }

  private mutating func readFeedback(_ section: INIFile.Section) -> [Fault] {
    guard section.label.isEmpty else { return [Fault("[feedback] takes no name", at: section.place)] }
    return section.faults(knowing: FeedbackStep.allCases.map(\.rawValue) + ["use-feedbackd"]) { entry throws(Fault) in
      guard entry.key != "use-feedbackd" else {
        usesFeedbackd = try entry.boolean()
        return
      }
      let step: FeedbackStep = try entry.choice(entry.key)
      if try entry.boolean() { feedback.insert(step) } else { feedback.remove(step) }
    }
  }
}

/// A step of a press that the user can be told of.
package enum FeedbackStep: String, CaseIterable, Sendable {
  case peek, pop
}
