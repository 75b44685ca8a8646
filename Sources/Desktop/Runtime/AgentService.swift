import PeekPopGLib
import PeekPopModel
import PeekPopSession

/// Answers peekpop's other programs, and is the trigger behind `peekpopctl peek`.
package final class AgentService: TriggerSource {
  package var onEvents: ([TriggerEvent]) -> Void = { _ in }

  private let session: Session
  private let bus: SessionBus
  private let commands: CommandRunner

  package init(session: Session, bus: SessionBus, commands: CommandRunner) {
    self.session = session
    self.bus = bus
    self.commands = commands
    bus.onCall = { [unowned self] in answer($0) }
  }

  private func answer(_ call: MethodCall) {
    switch call.method {
    case "Peek": peek(call)
    case "Explain": session.explainNext { call.reply([.strings($0)]) }
    case "AskForInput": askForInput(call)
    case "ExplainFailure":
      commands.note(call.arguments[1]?.string, forTicket: call.arguments[0]?.string)
      call.reply()
    default: sendInput(call)
    }
  }

  /// The reply comes before anything is read, so not even its timing tells the caller what is there.
  private func peek(_ call: MethodCall) {
    guard !session.isPaused() else { return call.fail("the agent is paused until 'peekpop-agent --resume'") }
    guard bus.desktop.surface != nil else { return call.fail("peek \(RecipeError.noShell)") }
    call.reply()
    onEvents([.shortcut])
  }

  private func askForInput(_ call: MethodCall) {
    guard let permission = bus.backends.lazy.compactMap({ $0 as? any InputPermission }).first else {
      return call.reply([.bool(true)])
    }
    permission.askForInput { answer in
      do throws(RecipeError) { call.reply([.bool(try answer.get())]) } catch { call.fail("\(error)") }
    }
  }

  private func sendInput(_ call: MethodCall) {
    let argument = call.arguments[1]
    let input =
      argument?.int32.flatMap(SyntheticInput.Button.init).map(SyntheticInput.click)
      ?? argument?.string.flatMap { try? KeyChord($0) }.map(SyntheticInput.keys)
    // The ticket may be from the agent of another daemon, whose command then sends its keys by other means.
    guard commands.isRunning(ticket: call.arguments[0]?.string), let input, let sender = bus.desktop.input else {
      return call.reply([.bool(false)])
    }
    sender.send(input) { failure in
      if let failure { call.fail("\(failure)") } else { call.reply([.bool(true)]) }
    }
  }
}
