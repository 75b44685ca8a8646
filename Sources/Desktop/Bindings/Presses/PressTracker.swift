import PeekPopProtocol

/// Decides what each press does. It is given the daemon's events, the desktop's answers and the time.
package struct PressTracker {
  /// An event this old has waited while the agent was stopped or hung. Acting on it would surprise the user.
  private static let longestDelay: Microseconds = 500_000

  package var configuration = AgentConfiguration()

  private var devices: [String: Device] = [:]
  private var presses: [TrackedPress] = []
  private var pressToLocate: Int?

  package init() {}

  /// When `takeEffects` next has something. Nil while idle.
  package var deadline: Microseconds? { presses.compactMap(\.deadline).min() }

  package mutating func handle(_ event: Event, now: Microseconds) {
    switch event.type {
    case .ready:
      // Another daemon may use the same ids again.
      devices = [:]
      abandonPresses()
    case .deviceAdded, .deviceRemoved:
      if let id = event.device { devices[id] = event.type == .deviceAdded ? event.info : nil }
    case .begin:
      begin(event, now: now)
    case .progress, .claimed, .peek, .pop, .end:
      guard let index = presses.lastIndex(where: { $0.id == event.press }) else { return }
      // After a lock or a switch of user, even a peek that came in time must not act.
      let isNotOurs = event.type == .claimed || event.claimed || event.reason == .sessionChanged
      guard !isNotOurs, !Self.isStale(event.time, now: now) else { return presses[index].abandon() }
      presses[index].handle(event, under: configuration, now: now)
    case .force:
      break
    }
  }

  /// Nothing more comes of the presses so far, as when the agent is paused or the daemon has gone.
  package mutating func abandonPresses() { for index in presses.indices { presses[index].abandon() } }

  /// Takes the desktop's answer to `locate`. Returns the spot to ask an app about, if there is one.
  package mutating func learn(_ spot: Spot?, ofPress id: Int) -> Spot? {
    guard let index = presses.lastIndex(where: { $0.id == id && $0.knowledge == .nothing }) else { return nil }
    let known = presses[index].isAtPointer ? spot : spot.map { Spot(pointer: nil, modifiers: $0.modifiers) }
    let hasApp = known?.window != nil && known?.pointer != nil
    presses[index].context.spot = known
    presses[index].knowledge = hasApp ? .spot : .all
    return hasApp ? known : nil
  }

  package mutating func learn(_ target: Target, ofPress id: Int) {
    guard let index = presses.lastIndex(where: { $0.id == id && $0.knowledge == .spot }) else { return }
    presses[index].learn(target, under: configuration)
  }

  /// The effects that are due, in order. Handle every event that has arrived first: one of them may be a claim.
  package mutating func takeEffects(now: Microseconds) -> [Effect] {
    var effects = presses.indices.flatMap { presses[$0].takeEffects(now: now) }
    if let id = pressToLocate.take(), let index = presses.lastIndex(where: { $0.id == id && !$0.hasEnded }) {
      effects += handDesktop(to: index)
    }
    presses.removeAll(where: \.isDone)
    return effects
  }

  static func isStale(_ time: Microseconds, now: Microseconds) -> Bool { time < now - longestDelay }

  private mutating func begin(_ event: Event, now: Microseconds) {
    guard let id = event.press, !event.claimed, !Self.isStale(event.time, now: now),
      !presses.contains(where: { $0.id == id && !$0.hasEnded })
    else { return }
    let device = event.device.flatMap { devices[$0] }
    presses.append(TrackedPress(id: id, device: device, heardAt: now))
    // Without a binding, nothing on the screen is looked at.
    if configuration.bindings.contains(where: { $0.applies(to: device) }) { pressToLocate = id }
  }

  private mutating func handDesktop(to newest: Int) -> [Effect] {
    let wasBusy = presses.contains(where: \.hasDesktop)
    for index in presses.indices {
      presses[index].hasDesktop = index == newest
      presses[index].knowledge = index == newest ? .nothing : .all
    }
    return (wasBusy ? [.finish(isRelease: false)] : []) + [.locate(press: presses[newest].id)]
  }
}
