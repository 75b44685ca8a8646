import PeekPopBindings
import PeekPopModel
import PeekPopProtocol
import PeekPopText

/// A moment of a press that bindings and feedback may answer.
package struct Step: Equatable, Sendable {
  /// The most exact trigger: a release is always after a peek or after a pop.
  package let trigger: Trigger
  package let event: Event
  package let device: Device?
  package var facts = PressFacts()

  /// All that a command learns of the press. Nil unsets a variable, so that none is left over from elsewhere.
  package func variables(for binding: Binding) -> [String: String?] {
    let subjects = facts.subjects ?? []
    return [
      "PEEKPOP_BINDING": binding.name,
      "PEEKPOP_TRIGGER": binding.title == nil ? trigger.rawValue : "action",
      "PEEKPOP_PRESS": event.press?.description,
      "PEEKPOP_FORCE": event.force?.brief,
      "PEEKPOP_X": event.pan?.x.brief,
      "PEEKPOP_Y": event.pan?.y.brief,
      "PEEKPOP_DX_MM": event.pan?.dx.brief,
      "PEEKPOP_DY_MM": event.pan?.dy.brief,
      "PEEKPOP_DEVICE_NAME": device?.name,
      "PEEKPOP_DEVICE_KIND": device?.kind.rawValue,
      "PEEKPOP_HARDWARE_ID": device?.hardwareID,
      "PEEKPOP_EVENT": binding.title == nil ? event.jsonText : nil,
      "PEEKPOP_APP_ID": facts.location.appID ?? "",
      "PEEKPOP_WORD": subjects.compactMap(\.word).first ?? "",
      "PEEKPOP_SELECTION": facts.passage?.selectedText ?? "",
      "PEEKPOP_SENTENCE": facts.passage?.sentence ?? "",
      "PEEKPOP_LANGUAGE": facts.passage?.language ?? "",
      "PEEKPOP_LINK": subjects.compactMap(\.link).first ?? "",
      "PEEKPOP_FILE": subjects.compactMap(\.file).first ?? "",
    ]
  }
}

extension AgentConfiguration {
  /// The bindings for a step's trigger and device, in the order of the file.
  package func bindings(for step: Step) -> [Binding] {
    bindings.filter { $0.runs(at: step.trigger) && $0.applies(to: step.device) }
  }

  /// A pad that ticks gets no sound unless the file asks for one.
  package func feedback(for step: Step) -> FeedbackStep? {
    guard let kind = FeedbackStep(rawValue: step.trigger.rawValue) else { return nil }
    return feedback[kind] ?? (step.device?.ticks != true) ? kind : nil
  }
}
