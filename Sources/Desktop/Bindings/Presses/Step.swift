import PeekPopProtocol
import PeekPopText

/// What is known of a press beyond the daemon's events.
package struct PressContext: Equatable, Sendable {
  /// Nil if the desktop has not said.
  package var spot: Spot?
  package var target = Target()
  /// Where the finger was on the device.
  var positionAtPeek: Pan?

  var appID: String? { spot?.window.flatMap { $0.appID.isEmpty ? nil : $0.appID } }
}

/// A moment of a press that bindings and feedback may answer.
package struct Step: Equatable, Sendable {
  /// The most exact trigger: a release is always after a peek or after a pop.
  package let trigger: Trigger
  package let event: Event
  package let device: Device?
  package var context = PressContext()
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

extension Binding {
  /// All that the command learns of the press. Nil unsets a variable, so that none is left over from elsewhere.
  package func variables(for step: Step) -> [String: String?] {
    let event = step.event
    let device = step.device
    let target = step.context.target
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
      "PEEKPOP_APP_ID": step.context.appID ?? "",
      "PEEKPOP_WORD": target.word ?? "",
      "PEEKPOP_LINK": target.link ?? "",
      "PEEKPOP_FILE": target.file ?? "",
    ]
  }
}
