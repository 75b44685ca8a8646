import PeekPopBindings
import PeekPopGLib
import PeekPopSystem
import PeekPopText

/// Starts the commands of bindings, serves the recipes among them, and reports those that fail.
final class CommandRunner {
  private struct Command {
    var explanation: String?
  }

  private let desktop: DesktopSession
  private let failures: FailureNotices
  /// Recipes call the agent by name, which has to work from a build folder too.
  private let searchPath =
    isInstalled("peekpop-agent")
    ? nil : "\(environment("PATH") ?? "/usr/bin:/bin"):\(Files.folder(of: pathOfProgram("peekpop-agent")))"
  /// By ticket.
  private var running: [String: Command] = [:]

  init(desktop: DesktopSession, failures: FailureNotices) {
    self.desktop = desktop
    self.failures = failures
  }

  func start(_ binding: Binding, for step: Step) {
    if binding.recipe == .lookUp {
      startApp(for: binding, at: step)
    } else {
      spawn(nil, of: binding, for: step, token: nil)
    }
  }

  /// For a command that opens a window, which may then take the focus. Meanwhile the desktop shows a busy pointer.
  ///
  /// - Parameter words: A program to run in place of the binding's command.
  func startApp(for binding: Binding, at step: Step, running words: [String]? = nil) {
    guard let shell = desktop.shell else { return spawn(words, of: binding, for: step, token: nil) }
    shell.activationToken { [self] in spawn(words, of: binding, for: step, token: $0) }
  }

  func answer(_ call: MethodCall) {
    guard let ticket = call.arguments[0]?.string, running[ticket] != nil else {
      // It may be from the agent of another daemon, which then sends its keys by other means.
      return call.reply(call.method == "ExplainFailure" ? [] : [.bool(false)])
    }
    if call.method == "ExplainFailure" {
      running[ticket]?.explanation = call.arguments[1]?.string
      return call.reply()
    }
    guard let shell = desktop.shell, let input = RecipeService.input(of: call) else {
      return call.reply([.bool(false)])
    }
    shell.send(input) { failure in
      if let failure { call.fail(failure) } else { call.reply([.bool(true)]) }
    }
  }

  private func spawn(_ words: [String]?, of binding: Binding, for step: Step, token: String?) {
    let ticket = (0..<2).map { _ in UInt64.random(in: 0 ... .max).zeroPadded(to: 16, radix: 16) }.joined()
    var variables = binding.variables(for: step)
    variables[RecipeService.ticketVariable] = ticket
    variables["XDG_ACTIVATION_TOKEN"] = .some(token)
    if let searchPath { variables["PATH"] = searchPath }
    do {
      try Subprocess(words ?? ["/bin/sh", "-c", binding.command], variables: variables).whenEnded { [self] ending, _ in
        let explanation = running.removeValue(forKey: ticket)?.explanation
        guard !ending.isSuccess else { return failures.noteSuccess(of: binding) }
        failures.report(ending, explanation: explanation, of: binding)
      }
      running[ticket] = Command()
    } catch {
      failures.report("\(error)", of: binding)
    }
  }
}
