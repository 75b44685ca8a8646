import PeekPopBindings
import PeekPopGLib
import PeekPopGNOME
import PeekPopPlasma
import PeekPopPointing
import PeekPopSystem
import PeekPopText

/// The session bus, and through it the desktop and its apps. The agent also runs where there is none.
final class DesktopSession {
  private struct Connection {
    let bus: MessageBus
    let shells: [any Shell]
    let targets: TargetFinder
    let registrations: [Registration?]
  }

  var onRecipeCall: (MethodCall) -> Void = { _ in }

  /// Asking KWin for them is costly, so it is done only if a binding looks at them.
  var needsModifiers = false

  private let isDryRun: Bool
  private let log: Log
  private let plainDesktop = Desktop.current().flatMap(PlainDesktop.init)
  private var connection: Connection?
  /// Nil unless a connection is being made.
  private var waitingForBus: [() -> Void]?
  private var search: Registration?

  init(isDryRun: Bool, log: Log) {
    self.isDryRun = isDryRun
    self.log = log
  }

  var bus: MessageBus? { connection.flatMap { $0.bus.isClosed ? nil : $0.bus } }
  var shell: (any Shell)? { connection?.shells.first { $0.isConnected } }
  var abilities: Abilities { Abilities(hasShell: shell != nil, variable: environment) }

  /// Those that will not go away when the desktop's part has started.
  func lastingObstacles(to configuration: AgentConfiguration) -> [Fault] {
    let abilities = Abilities(hasShell: DesktopName.current() != nil, variable: environment)
    return configuration.bindings.compactMap { binding in
      abilities.obstacle(to: binding).map { Fault($0, at: binding.place) }
    }
  }

  /// Connects unless it is connected, and then calls `done`, whether that has worked or not.
  func connect(_ done: @escaping () -> Void = {}) {
    guard bus == nil else { return done() }
    let isUnderWay = waitingForBus != nil
    waitingForBus = (waitingForBus ?? []).suffix(2) + [done]
    guard !isUnderWay else { return }
    MessageBus.connectToSession { [self] result in
      connection = (try? result.get()).map(join)
      for done in waitingForBus.take() ?? [] { done() }
    }
  }

  func beginPress(reply: @escaping (Spot?) -> Void) {
    search = nil
    connect()
    (shell as? PlasmaShell)?.needsModifiers = needsModifiers
    if let shell { return shell.beginPress(reply: reply) }
    if let plainDesktop { return plainDesktop.locate(reply: reply) }
    runLater { reply(nil) }
  }

  /// The next press cancels it.
  func findTarget(at spot: Spot, reply: @escaping (Target) -> Void) {
    guard let connection else { return runLater { reply(Target()) } }
    search = connection.targets.find(at: spot, reply: reply)
  }

  func endPress() { shell?.endPress() }

  private func join(_ bus: MessageBus) -> Connection {
    var service: Registration?
    do {
      service = try bus.export(RecipeService.introspection, at: RecipeService.object.path) { [unowned self] in
        onRecipeCall($0)
      }
    } catch {
      log(.warning, "recipes cannot reach the agent: \(error)")
    }
    // The desktop's part serves whoever owns the name, so a dry run gives way to the real agent.
    let name = bus.own(agentBusName, yields: isDryRun)
    return Connection(
      bus: bus, shells: [GNOMEShell(on: bus), PlasmaShell(on: bus)], targets: TargetFinder(session: bus),
      registrations: [service, name])
  }
}
