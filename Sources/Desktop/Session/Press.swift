import PeekPopBindings
import PeekPopModel
import PeekPopProtocol

/// One press on a pad, from the daemon's `begin` until its last binding has run.
///
/// Events and answers only change its state. `advance` then does whatever has become due.
final class Press {
  /// How long after `begin` an app has to claim a press.
  static let claimTime: Microseconds = 100_000
  /// How long a command waits for a hit that its line does not name.
  private static let spareTime: Microseconds = 250_000
  /// A finger that has travelled this far since the peek was not clicking.
  private static let clickTravelMM = 3.0

  private struct Job {
    /// Nil for the step's feedback.
    let binding: Binding?
    let step: Step
    let heardAt: Microseconds
  }

  let id: Int
  /// Whether the desktop is serving this press. It serves one at a time.
  private(set) var hasDesktop = false
  private(set) var hasEnded = false

  private unowned let session: Session
  private let device: Device?
  /// When `begin` arrived. Apps get it just as late, so their time to claim counts from then.
  private let heardAt: Microseconds
  private let bindings: [Binding]
  private let trace: Trace
  private let inquiry: Inquiry
  private let click: ClickCustody
  private let forceClick: ForceClick
  /// Whether only the daemon's dwell holds the peek back. Pixels and files can be read in that time.
  private var isDwelling = false
  private var peek: Event?
  private var hasPopped = false
  private var isReleased = false
  private var release: Event?
  private var jobs: [Job] = []
  private var timer: Pending?

  /// - Parameter isHold: Whether fingers make it by resting.
  init(id: Int, device: Device?, isHold: Bool, in session: Session, trace: Trace) {
    self.id = id
    self.device = device
    self.session = session
    self.trace = trace
    heardAt = session.now
    bindings = session.configuration.bindings.filter { $0.applies(to: device) }
    let hasClick = !isHold && device?.kind ?? .touchpad == .touchpad
    inquiry = Inquiry(for: device, hasClick: hasClick, services: session.services, trace: trace)
    click = ClickCustody(hasClick ? inquiry.desktop.clickGuard : nil, isNeedless: isHold, trace: trace)
    forceClick = ForceClick(in: session, inquiry: inquiry, click: click, trace: trace)
    trace.note(.trigger, "a press begins on \(device?.name ?? "an unknown device")")
  }

  var isDone: Bool { hasEnded && jobs.isEmpty && !hasDesktop }

  func start() {
    if bindings.isEmpty {
      trace.note(.binding, "nothing: no binding is for this device")
    } else {
      session.takeDesktop()
    }
    hasDesktop = !bindings.isEmpty
    let mayShowCard = !session.isDryRun && bindings.contains { $0.recipe == .forceClick }
    if mayShowCard && inquiry.desktop.locator != nil { inquiry.desktop.surface?.warmUp() }
    let advance: () -> Void = { [weak session] in session?.advance() }
    inquiry.start(needsPlace: hasDesktop)
    inquiry.onChange = advance
    click.onChange = advance
    forceClick.onChange = advance
  }

  func handle(_ event: Event) {
    guard !hasEnded else { return }
    switch event.type {
    case .peek where peek == nil:
      peek = event
      schedule(.peek, event)
    case .pop where peek != nil && !hasPopped:
      hasPopped = true
      schedule(.pop, event)
    case .progress:
      isDwelling = peek == nil && event.progress == 1
      forceClick.follow(event)
    // It was over before the agent heard of it, so the user has moved on.
    case .end where event.time < heardAt:
      abandon(because: "it was over before the agent heard of it")
    case .end:
      hasEnded = true
      isReleased = event.reason == .released
      guard peek != nil else { return trace.note(.trigger, "nothing: it ended before a peek (\(event.endName))") }
      guard isReleased else { return trace.note(.trigger, "cancelled (\(event.endName))") }
      release = event
      schedule(hasPopped ? .releaseAfterPop : .releaseAfterPeek, event)
    default:
      break
    }
  }

  /// Drops all that has not happened yet.
  func abandon(because reason: String?) {
    if let reason, !isDone { trace.note(.trigger, "dropped: \(reason)") }
    jobs = []
    release = nil
    hasEnded = true
    leaveDesktop()
  }

  func leaveDesktop() {
    guard hasDesktop else { return }
    hasDesktop = false
    forceClick.end()
    inquiry.desktop.endPress(mayBeHeld: !isReleased)
  }

  func advance() {
    timer = nil
    if inquiry.refusal != nil { return abandon(because: nil) }
    jobs.removeAll { Session.isStale(max($0.heardAt, heardAt + Inquiry.timeout), now: session.now) }
    if let pan = peek?.pan, !jobs.isEmpty { inquiry.locate(touchAt: pan) }
    if inquiry.location != nil {
      let isLasting = session.now >= heardAt + Self.claimTime
      let isFirm = isDwelling && isHeld && isLasting
      if (!hasEnded || !jobs.isEmpty) && needsHit {
        inquiry.read(isDeliberate: peek != nil && isLasting, isFirm: isFirm)
      }
      let isLikely = isHeld && bindings.contains { $0.recipe == .forceClick && precedence.acts($0) != false }
      forceClick.prepare(if: isLikely, isLasting: isLasting, isFirm: isFirm)
      if (isLikely || isDwelling) && !isLasting { wake(at: heardAt + Self.claimTime) }
      if peek != nil { act() }
    }
    if hasEnded && !forceClick.isBusy { finish() }
  }

  private var isHeld: Bool { hasDesktop && !hasEnded }

  private var facts: PressFacts {
    var facts = inquiry.facts
    facts.positionAtPeek = peek?.pan
    return facts
  }

  private var precedence: Precedence { Precedence(among: bindings, given: facts) }

  /// A sharp click begins a press too. So before the peek, an app is read only for a binding that is known to want it.
  private var needsHit: Bool {
    let precedence = precedence
    return bindings.contains { binding in
      let acts = precedence.acts(binding)
      let mayUseIt = binding.isShellCommand || binding.takesClick && cancelAlwaysDrags || acts == nil
      return acts != false && (binding.needsTarget || peek != nil && mayUseIt)
    }
  }

  private var isOnUnreadAddress: Bool { inquiry.foundHit?.isFromPixels == true && inquiry.subjects == [] }

  private var guardDrags: Bool { inquiry.desktop.clickGuard.map { type(of: $0).cancelsByDragging } == true }

  private var cancelAlwaysDrags: Bool {
    guardDrags || inquiry.location?.window?.isX11 == true && inquiry.desktop.clickGuard != nil
  }

  private func schedule(_ trigger: Trigger, _ event: Event) {
    trace.note(.trigger, trigger.rawValue)
    let step = Step(trigger: trigger, event: event, device: device)
    let due = bindings.filter { $0.recipe == .forceClick ? [.peek, .pop].contains(trigger) : $0.runs(at: trigger) }
    jobs += ([nil] + due).map { Job(binding: $0, step: step, heardAt: session.now) }
  }

  private func act() {
    guard session.now >= heardAt + Self.claimTime else { return wake(at: heardAt + Self.claimTime) }
    let precedence = precedence
    var waiting: [Job] = []
    for job in jobs where !carryOut(job, precedence) { waiting.append(job) }
    jobs = waiting
    // After the card has been asked for, as that is what the user waits for.
    if isHeld && !session.isDryRun && shouldTakeClick(precedence) { click.take() }
  }

  /// A slow app may have a link under the pointer, so its click is taken while that is still open.
  private func shouldTakeClick(_ precedence: Precedence) -> Bool {
    // A drag in text would select it. Where only some apps see one, that is the lesser harm if the word could be a link.
    let wouldDrag = cancelAlwaysDrags || inquiry.foundHit?.takesCancelForDrag == true
    let mayBeLink = inquiry.foundHit?.isFromPixels == true && (!guardDrags || isOnUnreadAddress)
    if wouldDrag && inquiry.foundHit?.opensOnClick != true && !mayBeLink { return false }
    // Terminals open an address at a click, and one that is read from pixels gets no card to stand in for that.
    if isOnUnreadAddress {
      let open = Precedence(among: bindings, given: PressFacts(location: facts.location, positionAtPeek: peek?.pan))
      return bindings.contains { $0.takesClick && $0.recipe != .nothing && open.acts($0) != false }
    }
    // An icon keeps its click unless the app turns out to have actions.
    let waitsForMenu = inquiry.subjects?.first?.isAppIcon == true
    // Pixels give no link, so there the click can wait for a word.
    if inquiry.hasAppAnswered && inquiry.subjects == nil {
      return bindings.contains { $0.takesClick && $0.recipe != .nothing && precedence.acts($0) == true }
    }
    return bindings.contains { binding in
      binding.takesClick && binding.recipe != .nothing && !(waitsForMenu && binding.recipe == .forceClick)
        && precedence.acts(binding) != false
    }
  }

  /// False if the job has to wait.
  private func carryOut(_ job: Job, _ precedence: Precedence) -> Bool {
    var step = job.step
    step.facts = facts
    guard let binding = job.binding else {
      if !bindings.contains(where: { $0.recipe == .nothing && precedence.acts($0) == true }) {
        session.delegate?.reach(step)
      }
      return true
    }
    guard let acts = precedence.acts(binding) else { return false }
    let isPopOfCard = binding.recipe == .forceClick && step.trigger == .pop
    guard acts else {
      guard !isPopOfCard else { return true }
      let reason = precedence.winner(over: binding).map { "gives way to \($0.name)" } ?? "does not match"
      trace.note(.binding, "\(binding.name) \(reason)")
      session.delegate?.skip(binding, at: step)
      return true
    }
    if inquiry.subjects == nil {
      if binding.needsTarget { return false }
      let limit = peek.map { max($0.time, heardAt) + Self.spareTime } ?? 0
      if binding.isShellCommand && session.now < limit {
        wake(at: limit)
        return false
      }
    }
    if isPopOfCard {
      forceClick.pop(at: step)
      return true
    }
    trace.note(.binding, "\(binding.name) acts")
    if binding.recipe != .forceClick || session.isDryRun {
      session.run(binding, at: step, on: inquiry.desktop)
    } else if isHeld {
      forceClick.peek(for: binding)
    } else {
      trace.note(.card, "nothing: the press was over before the app answered")
    }
    return true
  }

  private func finish() {
    if let release = release.take(), hasDesktop {
      forceClick.release()
      if wasTakenForNothing(release) { click.giveBack() }
    }
    leaveDesktop()
  }

  private func wasTakenForNothing(_ release: Event) -> Bool {
    if case .failure(let miss) = inquiry.hit, miss.isTimeout { return false }
    let travel = release.pan.map { ($0.dx * $0.dx + $0.dy * $0.dy).squareRoot() } ?? 0
    let precedence = precedence
    return travel < Self.clickTravelMM && !isOnUnreadAddress && !forceClick.hasPeeked
      && !bindings.contains { $0.takesClick && $0.recipe != .nothing && precedence.acts($0) != false }
  }

  private func wake(at time: Microseconds) {
    timer = session.services.scheduler.after(time - session.now) { [weak session] in session?.advance() }
  }
}

extension Event {
  fileprivate var endName: String { reason?.rawValue ?? "cancelled" }
}
