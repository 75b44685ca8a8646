import PeekPopBackends
import PeekPopBindings
import PeekPopSession
import PeekPopSystem

/// Does for the session what is neither a card nor a recipe: feedback, shell commands, and telling of failures.
package final class BindingPerformer: SessionDelegate {
  package let commands: CommandRunner
  package let failures: FailureNotices

  private let bus: SessionBus
  private let feedback: Feedback
  private var configuration = AgentConfiguration()

  package init(bus: SessionBus, log: Log) {
    self.bus = bus
    failures = FailureNotices(bus: bus, log: log)
    commands = CommandRunner(failures: failures)
    feedback = Feedback(bus: bus, log: log)
  }

  package func adopt(_ configuration: AgentConfiguration) {
    self.configuration = configuration
    failures.forget()
    guard configuration.hasFeedback else { return }
    bus.connect { [feedback] in feedback.prepare(usingFeedbackd: configuration.usesFeedbackd) }
  }

  package func reach(_ step: Step) {
    if let kind = configuration.feedback(for: step) { feedback.give(kind, usingFeedbackd: configuration.usesFeedbackd) }
  }

  package func run(_ binding: Binding, at step: Step, token: String?) {
    commands.start(binding, for: step, token: token)
  }

  /// Silence would look like a pad that does not work.
  package func skip(_ binding: Binding, at step: Step) {
    if let obstacle = Login(hasPlugin: bus.desktop.surface != nil).obstacle(to: binding) {
      failures.report(obstacle, of: binding)
    }
  }

  package func finish(_ binding: Binding?, failure: String?) {
    switch (binding, failure) {
    case (let binding?, let failure?): failures.report(failure, of: binding)
    case (let binding?, nil): failures.noteSuccess(of: binding)
    case (nil, let failure?): failures.reportOfShortcut(failure)
    case (nil, nil): break
    }
  }
}
