import PeekPopProtocol

/// One press, and the work that waits for apps to claim it or for the desktop to say what it is on.
struct TrackedPress {
  /// How long after `begin` an app has to claim a press.
  private static let claimTime: Microseconds = 100_000
  /// How long after `begin` a binding waits for an answer that it needs.
  private static let answerTime: Microseconds = 1_500_000
  /// How long after its step a binding waits for an answer that it can do without.
  private static let spareTime: Microseconds = 100_000

  private enum Job {
    case reach
    case takeClick(Binding)
    case run(Binding)
    case preview(Binding)
    case commit(Binding)
  }

  private struct Waiting {
    let job: Job
    let step: Step
    let earliest: Microseconds
  }

  enum Knowledge {
    case nothing, spot, all
  }

  let id: Int
  var context = PressContext()
  var knowledge = Knowledge.all
  /// Whether the desktop is serving this press. It serves one at a time.
  var hasDesktop = false

  private let device: Device?
  private let heardAt: Microseconds
  private var hasPeeked = false
  private var hasPopped = false
  private var isPreviewing = false
  private var isReleased = false
  private(set) var hasEnded = false
  private var waiting: [Waiting] = []
  /// What the desktop needs only the latest of.
  private var update: Effect?

  /// - Parameter heardAt: When `begin` arrived. Apps get it just as late, so their time to claim counts from then.
  init(id: Int, device: Device?, heardAt: Microseconds) {
    self.id = id
    self.device = device
    self.heardAt = heardAt
  }

  var deadline: Microseconds? { waiting.map(dueTime).min() }
  var isDone: Bool { hasEnded && waiting.isEmpty && !hasDesktop }
  /// On a touchscreen the pointer is wherever the mouse last left it.
  var isAtPointer: Bool { device?.kind == .touchpad }

  mutating func handle(_ event: Event, under configuration: AgentConfiguration, now: Microseconds) {
    guard !hasEnded else { return }
    switch event.type {
    case .peek where !hasPeeked:
      hasPeeked = true
      context.positionAtPeek = event.pan
      schedule(.peek, event, configuration, now: now)
    case .pop where hasPeeked && !hasPopped:
      hasPopped = true
      schedule(.pop, event, configuration, now: now)
    case .progress where isPreviewing:
      update = .follow(progress: event.progress ?? 0, downMM: event.pan?.dy ?? 0)
    case .end:
      end(event, configuration, now: now)
    default:
      break
    }
  }

  mutating func learn(_ target: Target, under configuration: AgentConfiguration) {
    context.target = target
    knowledge = .all
    guard !hasPeeked, !hasEnded, case .word(let word) = Subject(context),
      configuration.bindings.contains(where: { $0.recipe == .forceClick })
    else { return }
    update = .prepare(word: word)
  }

  /// Drops all that has not happened yet.
  mutating func abandon() {
    waiting = []
    update = nil
    isReleased = false
    hasEnded = true
  }

  mutating func takeEffects(now: Microseconds) -> [Effect] {
    let due = waiting.filter { dueTime(of: $0) <= now }
    waiting = waiting.filter { dueTime(of: $0) > now }
    let expiry = heardAt + Self.answerTime
    var effects = due.filter { !PressTracker.isStale(max($0.earliest, expiry), now: now) }.flatMap { carryOut($0) }
    guard hasDesktop else { return effects }
    if let update = update.take() { effects.append(update) }
    if hasEnded {
      hasDesktop = false
      effects.append(.finish(isRelease: isReleased))
    }
    return effects
  }

  private mutating func end(_ event: Event, _ configuration: AgentConfiguration, now: Microseconds) {
    // It was over before the agent heard of it, so the user has moved on.
    guard event.time >= heardAt else { return abandon() }
    hasEnded = true
    isReleased = event.reason == .released
    if isReleased && hasPeeked {
      schedule(hasPopped ? .releaseAfterPop : .releaseAfterPeek, event, configuration, now: now)
    }
  }

  private mutating func schedule(
    _ trigger: Trigger, _ event: Event, _ configuration: AgentConfiguration, now: Microseconds
  ) {
    let step = Step(trigger: trigger, event: event, device: device)
    let own = configuration.bindings.filter { $0.applies(to: device) }
    let previewers = own.filter { $0.recipe == .forceClick }
    var jobs = [Job.reach]
    if trigger == .peek {
      jobs += own.filter { $0.takesClick && $0.recipe != .forceClick }.map(Job.takeClick)
      jobs += previewers.map(Job.preview)
    }
    if trigger == .pop { jobs += previewers.prefix(1).map(Job.commit) }
    jobs += configuration.bindings(for: step).filter { $0.recipe != .forceClick }.map(Job.run)
    waiting += jobs.map { Waiting(job: $0, step: step, earliest: max(now, heardAt + Self.claimTime)) }
  }

  private func dueTime(of item: Waiting) -> Microseconds {
    let whenAnswered = max(item.earliest, heardAt + Self.answerTime)
    switch (item.job, knowledge) {
    case (.reach, _), (_, .all):
      return item.earliest
    case (.takeClick(let binding), _):
      return binding.contextMatch.targets != nil || knowledge == .nothing ? whenAnswered : item.earliest
    case (.run(let binding), _):
      let mustWait = binding.needsTarget || (binding.needsSpot && knowledge == .nothing)
      return mustWait ? whenAnswered : item.earliest + Self.spareTime
    case (.preview, _), (.commit, _):
      return whenAnswered
    }
  }

  private mutating func carryOut(_ item: Waiting) -> [Effect] {
    var step = item.step
    step.context = context
    let isHeld = hasDesktop && !hasEnded
    switch item.job {
    case .reach:
      return [.reach(step)]
    case .takeClick(let binding):
      return isHeld && binding.contextMatch.matches(context) ? [.takeClick] : []
    case .run(let binding):
      return [binding.contextMatch.matches(context) ? .run(binding, step) : .skip(binding, step)]
    case .preview(let binding):
      guard isHeld, !isPreviewing, binding.contextMatch.matches(context), let subject = Subject(context) else {
        return [.skip(binding, step)]
      }
      isPreviewing = true
      return [.preview(subject, binding, step)]
    case .commit:
      return hasDesktop && isPreviewing ? [.commit] : []
    }
  }
}
