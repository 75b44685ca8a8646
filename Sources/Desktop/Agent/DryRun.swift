import PeekPopBindings
import PeekPopCommandLine
import PeekPopSession
import PeekPopSystem

/// `--dry-run`: prints what each press would run.
final class DryRun: SessionDelegate {
  var configuration = AgentConfiguration()
  var onOutputError: (SystemError) -> Void = { _ in }

  func reach(_ step: Step) {
    if configuration.bindings(for: step).isEmpty { message("\(step.trigger.rawValue): no binding") }
  }

  func run(_ binding: Binding, at step: Step, token: String?) {
    do { try output("\(step.trigger.rawValue): [binding \(binding.name)] \(binding.command)") } catch {
      onOutputError(error)
    }
  }

  func skip(_ binding: Binding, at step: Step) {
    message("\(step.trigger.rawValue): [binding \(binding.name)] does not match")
  }

  func finish(_ binding: Binding?, failure: String?) {}
}
