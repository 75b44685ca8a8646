import PeekPopProtocol

/// An app's one link to the daemon. It hands each press to the view that holds it, and keeps the views' timers.
///
/// Watch ``descriptor`` in the main loop and call ``dispatch()`` when it is readable. Use the router and everything
/// made from it on that loop's thread only. Without a daemon, long presses and the keyboard still work.
public final class PressRouter {
  /// Keeps an observer going until it is let go of.
  public final class Subscription {
    fileprivate let router: PressRouter
    fileprivate let wantsForce: Bool
    fileprivate let handler: (DaemonEvent) -> Void

    fileprivate init(router: PressRouter, wantsForce: Bool, handler: @escaping (DaemonEvent) -> Void) {
      self.router = router
      self.wantsForce = wantsForce
      self.handler = handler
    }

    deinit { router.reviewSubscriptions() }
  }

  private struct Weak<Object: AnyObject> {
    weak var object: Object?
  }

  /// The app's level of the feedback cascade.
  public var feedback: FeedbackProvider?

  private let link: any RouterLink
  /// The view that was pressed last comes first. Where views nest, that is the inner one.
  private var registered: [Weak<ViewInput>] = []
  private var subscriptions: [Weak<Subscription>] = []
  /// A press whose begin came before any view had a press of its own.
  private var early: (press: Press, until: Microseconds)?
  private var isOfferDue = false
  private var lastMiss: Press.ID?

  /// Makes a router for the daemon at `socketPath`: by default `PEEKPOP_SOCKET`, else `/run/peekpop/socket`.
  ///
  /// - Throws: Only if the process is out of descriptors or memory. A missing daemon is no error.
  public convenience init(socketPath: String? = nil) throws { self.init(link: try SocketLink(socketPath: socketPath)) }

  init(link: any RouterLink) { self.link = link }

  /// Readable whenever ``dispatch()`` has work to do. Do not close it. It is -1 for a ``ScriptedDaemon``.
  public var descriptor: Int32 { link.descriptor }

  /// Hands out the events that have arrived, then serves the timers that are due. It never blocks.
  public func dispatch() {
    offerEarlyPress()
    for event in link.readEvents() {
      route(event)
      for subscription in subscriptions { subscription.object?.handler(event) }
    }
    for view in views where view.machine.deadline.map({ $0 <= now }) == true { view.send(.timeout) }
    scheduleWakeUp()
  }

  /// Calls `handler` with every event from now on, whichever app the press is meant for.
  public func observe(_ handler: @escaping (DaemonEvent) -> Void) -> Subscription {
    subscribe(wantsForce: false, handler)
  }

  /// Calls `handler` with the raw force of every touch. The daemon sends that only while someone observes it.
  public func observeForce(_ handler: @escaping (ForceSample) -> Void) -> Subscription {
    subscribe(wantsForce: true) { if case .force(let sample) = $0 { handler(sample) } }
  }

  var now: Microseconds { link.now }

  func claim(_ press: Press, silent: Bool) { link.claim(press, silent: silent) }

  func playDetent(during press: Press) { link.playDetent(during: press) }

  func bringToFront(_ view: ViewInput) {
    registered = [Weak(object: view)] + registered.filter { $0.object != nil && $0.object !== view }
  }

  /// An early press is offered on the loop's next turn, when every nested view has heard of the pointer.
  func pointerWentDown(in view: ViewInput) {
    bringToFront(view)
    isOfferDue = early.map { now <= $0.until } ?? false
    scheduleWakeUp()
  }

  /// One view at a time has an interaction. A preview that no finger holds gives way.
  func admits(_ view: ViewInput) -> Bool {
    for other in views where other !== view && other.machine.state == .parked { other.send(.cancel) }
    return !views.contains { $0 !== view && $0.machine.isActive }
  }

  /// True for the first view that asks, unless another has taken the press.
  func reportsMiss(of press: Press.ID) -> Bool {
    defer { lastMiss = press }
    return lastMiss != press && !views.contains { $0.machine.isActive }
  }

  func scheduleWakeUp() { link.wake(at: isOfferDue ? now : views.compactMap(\.machine.deadline).min()) }

  private var views: [ViewInput] { registered.compactMap(\.object) }

  private func subscribe(wantsForce: Bool, _ handler: @escaping (DaemonEvent) -> Void) -> Subscription {
    let subscription = Subscription(router: self, wantsForce: wantsForce, handler: handler)
    subscriptions.append(Weak(object: subscription))
    reviewSubscriptions()
    return subscription
  }

  private func reviewSubscriptions() {
    subscriptions.removeAll { $0.object == nil }
    link.setForceStream(subscriptions.contains { $0.object?.wantsForce == true })
  }

  private func route(_ event: DaemonEvent) {
    switch event {
    case .begin(let press):
      broadcast(.begin(press))
      let isTaken = views.contains { $0.machine.pairedPress?.id == press.id }
      early = isTaken ? nil : (press, now + PressMachine.grace)
    case .progress(let press):
      if early?.press.id == press.id { early?.press = press }
      broadcast(.progress(press))
    case .peek(let press):
      if early?.press.id == press.id { early?.press = press }
      broadcast(.peek(press))
    case .pop(let press):
      if early?.press.id == press.id { early = nil }
      broadcast(.pop(press))
    case .end(let press, let ending):
      if early?.press.id == press.id { early = nil }
      broadcast(.end(press, ending))
    case .connected:
      lastMiss = nil
    case .disconnected, .deviceAdded, .deviceRemoved, .claimed, .force, .forceUnavailable:
      break
    }
  }

  private func offerEarlyPress() {
    guard isOfferDue else { return }
    isOfferDue = false
    guard let press = early?.press else { return }
    early = nil
    broadcast(.begin(press))
    if press.phase == .commit { broadcast(.peek(press)) }
  }

  private func broadcast(_ input: PressMachine.Input) {
    // The daemon's events mean nothing to a view at rest, and an app may have hundreds of those.
    for view in views where view.machine.state != .idle && view.machine.state != .away { view.send(input) }
  }
}
