import PeekPopBackends
import PeekPopControl
import PeekPopGLib
import PeekPopModel
import PeekPopSystem

/// The session bus, and the backends that go with it. The agent also runs where there is none.
package final class SessionBus {
  package var onCall: (MethodCall) -> Void = { _ in }
  /// What the bindings ask of the desktop.
  package var needs: Abilities = [] { didSet { for backend in backends { backend.expect(needs) } } }
  package private(set) var backends = makeBackends(on: nil)

  private let isDryRun: Bool
  private let log: Log
  private var connection: (bus: MessageBus, registrations: [Registration?])?
  /// Nil unless a connection is being made.
  private var waiting: [() -> Void]?

  package init(isDryRun: Bool, log: Log) {
    self.isDryRun = isDryRun
    self.log = log
  }

  var current: MessageBus? { connection.flatMap { $0.bus.isClosed ? nil : $0.bus } }

  /// A bus that has come since the last press serves from the next.
  package var desktop: Desktop {
    connect()
    return Desktop(backends)
  }

  /// Connects unless it is connected, and then calls `done`, whether that has worked or not.
  package func connect(_ done: @escaping () -> Void = {}) {
    guard current == nil else { return done() }
    let isUnderWay = waiting != nil
    waiting = (waiting ?? []).suffix(2) + [done]
    guard !isUnderWay else { return }
    MessageBus.connectToSession { [self] result in
      if let bus = try? result.get() { join(bus) }
      for done in waiting.take() ?? [] { done() }
    }
  }

  private func join(_ bus: MessageBus) {
    var service: Registration?
    do {
      service = try bus.export(AgentInterface.introspection, at: AgentInterface.object.path) { [unowned self] in
        onCall($0)
      }
    } catch {
      log(.warning, "peekpop's other programs cannot reach the agent: \(error)")
    }
    backends = makeBackends(on: bus)
    for backend in backends { backend.expect(needs) }
    // The desktop's part serves whoever owns the name, so a dry run gives way to the real agent.
    connection = (bus, [service, bus.own(AgentInterface.busName, yields: isDryRun)])
  }
}
