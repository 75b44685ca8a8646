import PeekPopCommandLine
import PeekPopControl
import PeekPopGLib
import PeekPopText

extension Command {
  static let peek = Command(
    "peek", summary: "Show the card for what is under the pointer, without a force pad",
    details: """
      Bind it to a key. The card stays until Escape or a click outside, and Enter does what a pop would.
      It prints nothing of what was read; 'peekpopctl explain' tells why there was no card.
      """
  ) { _ in
    try AgentClient().call("Peek")
  }

  static let explain = Command(
    "explain", summary: "Wait for the next press or peek, and print each step or why it gave nothing",
    details: "It names the app and the kind of thing that was found, and never the word, link or file."
  ) { _ in
    let agent = try AgentClient()
    let loop = MainLoop()
    var answer: MessageBus.Reply?
    agent.bus.call(AgentInterface.object, AgentInterface.name, "Explain", timeoutMilliseconds: .max) {
      answer = $0
      loop.quit()
    }
    // The agent takes calls in order, so once this one is back it is listening.
    _ = try agent.bus.call(AgentInterface.object, "org.freedesktop.DBus.Peer", "Ping")
    message("Waiting for a press, or for 'peekpopctl peek'.")
    loop.run()
    guard case .success(let steps) = answer else { throw Failure("the agent stopped before there was a press") }
    for step in steps[0]?.children ?? [] { try output(step.string ?? "") }
  }
}
