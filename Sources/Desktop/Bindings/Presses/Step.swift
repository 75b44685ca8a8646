import PeekPopProtocol
import PeekPopText

/// A moment of a press that bindings and feedback may answer.
package struct Step: Equatable, Sendable {
  /// The most exact trigger: a release is always after a peek or after a pop.
  package let trigger: Trigger
  package let event: Event
  package let device: Device?
}

extension AgentConfiguration {
  /// The bindings that a step runs, in the order of the file.
  package func bindings(for step: Step) -> [Binding] {
    let isRelease = step.trigger == .releaseAfterPeek || step.trigger == .releaseAfterPop
    return bindings.filter { binding in
      (binding.trigger == step.trigger || binding.trigger == .release && isRelease) && binding.applies(to: step.device)
    }
  }

  package func feedback(for step: Step) -> FeedbackStep? {
    FeedbackStep(rawValue: step.trigger.rawValue).flatMap { feedback.contains($0) ? $0 : nil }
  }
}

extension Binding {
  /// All that the command learns of the press. Nil unsets a variable, so that none is left over from elsewhere.
  package func variables(for step: Step) -> [String: String?] {
    let event = step.event
    let device = step.device
    return [
      "PEEKPOP_BINDING": name,
      "PEEKPOP_TRIGGER": step.trigger.rawValue,
      "PEEKPOP_PRESS": event.press?.description,
      "PEEKPOP_FORCE": event.force?.brief,
      "PEEKPOP_X": event.pan?.x.brief,
      "PEEKPOP_Y": event.pan?.y.brief,
      "PEEKPOP_DX_MM": event.pan?.dx.brief,
      "PEEKPOP_DY_MM": event.pan?.dy.brief,
      "PEEKPOP_DEVICE_NAME": device?.name,
      "PEEKPOP_DEVICE_KIND": device?.kind.rawValue,
      "PEEKPOP_HARDWARE_ID": device?.hardwareID,
      "PEEKPOP_EVENT": event.jsonText,
    ]
  }
}
