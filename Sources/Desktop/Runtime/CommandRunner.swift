import PeekPopBindings
import PeekPopControl
import PeekPopGLib
import PeekPopSession
import PeekPopSystem
import PeekPopText

/// Starts the shell commands of bindings, and reports those that fail.
package final class CommandRunner {
  private struct Command {
    /// What a `--do` in it has said of its failure.
    var explanation: String?
  }

  private let failures: FailureNotices
  /// Commands call the agent by name, which has to work from a build folder too.
  private let searchPath =
    isInstalled("peekpop-agent") ? nil : "\(environment("PATH") ?? "/usr/bin:/bin"):\(programFolder)"
  /// By ticket.
  private var running: [String: Command] = [:]

  package init(failures: FailureNotices) { self.failures = failures }

  package func start(_ binding: Binding, for step: Step, token: String?) {
    let ticket = (0..<2).map { _ in UInt64.random(in: 0 ... .max).zeroPadded(to: 16, radix: 16) }.joined()
    var variables = step.variables(for: binding)
    variables[AgentInterface.ticketVariable] = ticket
    variables["XDG_ACTIVATION_TOKEN"] = .some(token)
    if let searchPath { variables["PATH"] = searchPath }
    do {
      try Subprocess(["/bin/sh", "-c", binding.command], variables: variables).whenEnded { [self] ending, _ in
        let explanation = running.removeValue(forKey: ticket)?.explanation
        guard !ending.isSuccess else { return failures.noteSuccess(of: binding) }
        failures.report(ending, explanation: explanation, of: binding)
      }
      running[ticket] = Command()
    } catch {
      failures.report("\(error)", of: binding)
    }
  }

  func isRunning(ticket: String?) -> Bool { ticket.flatMap { running[$0] } != nil }

  func note(_ explanation: String?, forTicket ticket: String?) { running[ticket ?? ""]?.explanation = explanation }
}
