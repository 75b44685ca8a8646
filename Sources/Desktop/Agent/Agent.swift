import Glibc
import PeekPopBindings
import PeekPopClient
import PeekPopCommandLine
import PeekPopGLib
import PeekPopPreferences
import PeekPopSystem
import PeekPopText

/// Hands the tracker what happens, and carries out what it decides. Nothing here waits for another program.
final class Agent {
  private let log = Log(program: "peekpop-agent")
  private let loop = MainLoop()
  private let source: ConfigurationSource
  private let watcher: PathWatcher
  private let daemon: Subscription
  private let desktop: DesktopSession
  private let failures: FailureNotices
  private let commands: CommandRunner
  private let forceClick: ForceClick
  private let feedback: Feedback
  /// Nil in a dry run.
  private let instance: AgentInstance?
  private var courier: OwnSettingsCourier?
  private var tracker = PressTracker()
  private var deadline: Registration?
  private var outputError: SystemError?

  init(source: ConfigurationSource, instance: AgentInstance?) throws(SystemError) {
    self.source = source
    self.instance = instance
    signal(SIGPIPE, SIG_IGN)
    // If a parent left it ignored, the kernel would throw away the status of every command.
    signal(SIGCHLD, SIG_DFL)
    watcher = try PathWatcher(paths: source.paths, log: log)
    daemon = try Subscription()
    desktop = DesktopSession(isDryRun: instance == nil, log: log)
    failures = FailureNotices(desktop: desktop, log: log)
    commands = CommandRunner(desktop: desktop, failures: failures)
    forceClick = ForceClick(desktop: desktop, commands: commands, failures: failures)
    feedback = Feedback(desktop: desktop, log: log)
    guard instance != nil else { return }
    courier = try OwnSettingsCourier(log: log) { [desktop, failures] cause in
      desktop.connect { failures.notifyOfRefusedSettings(cause) }
    }
  }

  /// Returns when a signal asks it to stop.
  func run(keepGoing: Bool) throws {
    let registrations: [Registration] = [
      .onSignal(SIGTERM, loop.quit), .onSignal(SIGINT, loop.quit),
      .onSignal(SIGHUP) { [unowned self] in
        reload()
        courier?.deliver()
      },
      .whenReadable(daemon.descriptor.raw) { [unowned self] in advance() },
    ]
    watcher.onChange = { [unowned self] in reload() }
    desktop.onRecipeCall = commands.answer
    if keepGoing { reload() } else { try load() }
    if instance?.isPaused == true { log(.warning, "paused until 'peekpop-agent --resume'") }
    withExtendedLifetime(registrations) { loop.run() }
    if let outputError { throw outputError }
  }

  private func load() throws(Faults) {
    watcher.renew()
    let path = source.currentPath
    let configuration = try path.map(AgentConfiguration.load) ?? AgentConfiguration()
    tracker.configuration = configuration
    desktop.needsModifiers = configuration.needsModifiers
    failures.forget()
    for warning in configuration.warnings + desktop.lastingObstacles(to: configuration) { log(.warning, "\(warning)") }
    desktop.connect { [unowned self] in
      if instance != nil && configuration.hasFeedback { feedback.prepare(usingFeedbackd: configuration.usesFeedbackd) }
    }
    let advice = "no agent.conf, so no bindings; 'peekpopctl setup' adds the first"
    log(.info, path.map { "read \(bindingCount) from \($0)" } ?? advice)
  }

  private func reload() {
    do { try load() } catch {
      // In one message, so that the log's rate limit never parts a fault from its consequence.
      log(.error, "\(error)\nkeeping \(bindingCount) until the file is good")
      guard instance != nil, let fault = error.all.first else { return }
      desktop.connect { [failures] in failures.notify(of: fault) }
    }
  }

  private var bindingCount: String {
    let count = tracker.configuration.bindings.count
    return count == 1 ? "1 binding" : "\(count) bindings"
  }

  private func advance() {
    // Every event that has arrived goes first: one of them may be a claim.
    while let update = daemon.next() { take(update) }
    if instance?.isPaused == true { tracker.abandonPresses() }
    let now = monotonicTime()
    for effect in tracker.takeEffects(now: now) {
      if instance == nil { describe(effect) } else { carryOut(effect) }
    }
    deadline = tracker.deadline.map { .after($0 - now) { [unowned self] in advance() } }
  }

  private func take(_ update: Subscription.Update) {
    switch update {
    case .event(let event):
      if event.type == .ready { log(.info, "connected to \(DaemonConnection.socketPath)") }
      courier?.follow(event)
      tracker.handle(event, now: monotonicTime())
    case .disconnected(let error):
      log(.warning, "waiting for the daemon: \(error)")
      tracker.abandonPresses()
    case .tick, .nodes, .forceRefused:
      break
    }
  }

  private func carryOut(_ effect: Effect) {
    let configuration = tracker.configuration
    switch effect {
    case .locate(let press):
      locate(press)
    case .reach(let step):
      if let kind = configuration.feedback(for: step) {
        feedback.give(kind, usingFeedbackd: configuration.usesFeedbackd)
      }
    case .prepare(let word):
      forceClick.prepare(for: word)
    case .takeClick:
      desktop.shell?.takeClick()
    case .run(let binding, let step):
      commands.start(binding, for: step)
    case .skip(let binding, _):
      // Silence would look like a pad that does not work.
      if let obstacle = desktop.abilities.obstacle(to: binding) { failures.report(obstacle, of: binding) }
    case .preview(let subject, let binding, let step):
      forceClick.preview(subject, for: binding, at: step)
    case .follow(let progress, let downMM):
      forceClick.follow(progress: progress, downMM: downMM)
    case .commit:
      forceClick.commit()
    case .finish(let isRelease):
      forceClick.finish(isRelease: isRelease)
      desktop.endPress()
    }
  }

  private func locate(_ press: Int) {
    desktop.beginPress { [unowned self] spot in
      if let spot = tracker.learn(spot, ofPress: press) {
        desktop.findTarget(at: spot) { [unowned self] target in
          tracker.learn(target, ofPress: press)
          advance()
        }
      }
      advance()
    }
  }

  private func describe(_ effect: Effect) {
    switch effect {
    case .locate, .finish:
      carryOut(effect)
    case .reach(let step) where tracker.configuration.bindings(for: step).isEmpty:
      message("\(step.trigger.rawValue): no binding")
    case .skip(let binding, let step):
      message("\(step.trigger.rawValue): [binding \(binding.name)] does not match")
    case .run(let binding, let step), .preview(_, let binding, let step):
      do { try output("\(step.trigger.rawValue): [binding \(binding.name)] \(binding.command)") } catch {
        outputError = error
        loop.quit()
      }
    case .reach, .prepare, .takeClick, .follow, .commit:
      break
    }
  }
}

/// Where the bindings come from: the file on the command line, else the first in the XDG directories.
struct ConfigurationSource {
  let file: String?

  var paths: [String] { file.map { [$0] } ?? AgentConfiguration.searchPaths() }
  var currentPath: String? { file ?? AgentConfiguration.path() }
}
