import Glibc
import PeekPopBindings
import PeekPopCommandLine
import PeekPopSystem
import PeekPopText

/// The event loop. Nothing in it waits for a command, the bus or the sound server.
final class Agent {
  private let log = Log(program: "peekpop-agent")
  private let epoll: Epoll
  private let signals: SignalQueue
  private var timer: DeadlineTimer
  private let source: ConfigurationSource
  private let watcher: PathWatcher
  private let daemon: DaemonLink
  private let commands: CommandRunner
  private let feedback = Feedback()
  /// Nil in a dry run.
  private let instance: AgentInstance?
  private var configuration = AgentConfiguration()
  private var tracker = PressTracker()

  init(source: ConfigurationSource, instance: AgentInstance?) throws(SystemError) {
    self.source = source
    self.instance = instance
    signal(SIGPIPE, SIG_IGN)
    // If a parent left it ignored, the kernel would throw away the status of every command.
    signal(SIGCHLD, SIG_DFL)
    signals = try SignalQueue([SIGTERM, SIGINT, SIGHUP, SIGCHLD])
    (epoll, timer) = try (Epoll(), DeadlineTimer())
    watcher = try PathWatcher(paths: source.paths, log: log)
    daemon = DaemonLink(epoll: epoll, log: log)
    commands = CommandRunner(log: log)
    for descriptor in [signals.descriptor, timer.descriptor, watcher.descriptor] {
      try epoll.add(descriptor.raw, token: 0)
    }
  }

  /// Returns when a signal asks it to stop.
  func run(keepGoing: Bool) throws {
    if keepGoing { reload() } else { try load() }
    if instance?.isPaused == true { log(.warning, "paused until 'peekpop-agent --resume'") }
    // There are so few sources that each is simply asked after every wake-up.
    while handleSignals() {
      let now = monotonicTime()
      if watcher.hasSettledChange(now: now) { reload() }
      while let event = daemon.nextEvent() { tracker.handle(event, now: monotonicTime()) }
      for step in tracker.takeSteps(now: now) { try answer(step) }
      timer.set([tracker.deadline, watcher.deadline, daemon.deadline].compactMap { $0 }.min())
      epoll.wait { _, _ in }
    }
  }

  /// False if the agent is to stop.
  private func handleSignals() -> Bool {
    while let number = signals.next() {
      switch number {
      case SIGCHLD: commands.reap()
      case SIGHUP: reload()
      default: return false
      }
    }
    return true
  }

  private func load() throws(Faults) {
    watcher.renew()
    let path = source.currentPath
    configuration = try path.map(AgentConfiguration.load) ?? AgentConfiguration()
    for warning in configuration.warnings() { log(.warning, "\(warning)") }
    if instance != nil && !configuration.feedback.isEmpty {
      feedback.prepare(usingFeedbackd: configuration.usesFeedbackd)
    }
    let advice = "no agent.conf, so no bindings; 'peekpop-agent --help' shows how to add one"
    log(.info, path.map { "read \(bindingCount) from \($0)" } ?? advice)
  }

  private func reload() {
    do { try load() } catch {
      // In one message, so that the log's rate limit never parts a fault from its consequence.
      log(.error, "\(error)\nkeeping \(bindingCount) until the file is good")
    }
  }

  private var bindingCount: String {
    configuration.bindings.count == 1 ? "1 binding" : "\(configuration.bindings.count) bindings"
  }

  private func answer(_ step: Step) throws(SystemError) {
    guard let instance else { return try describe(step) }
    guard !instance.isPaused else { return }
    if let kind = configuration.feedback(for: step) { feedback.give(kind, usingFeedbackd: configuration.usesFeedbackd) }
    for binding in configuration.bindings(for: step) { commands.start(binding, for: step) }
  }

  private func describe(_ step: Step) throws(SystemError) {
    let bindings = configuration.bindings(for: step)
    if bindings.isEmpty { message("\(step.trigger.rawValue): no binding") }
    for binding in bindings { try output("\(step.trigger.rawValue): [binding \(binding.name)] \(binding.command)") }
  }
}

/// Where the bindings come from: the file on the command line, else the first in the XDG directories.
struct ConfigurationSource {
  let file: String?

  var paths: [String] { file.map { [$0] } ?? AgentConfiguration.searchPaths() }
  var currentPath: String? { file ?? AgentConfiguration.path() }
}
