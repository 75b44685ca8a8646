import PeekPopProtocol

/// The state machine that turns frames into presses. `docs/detection.md` draws it.
package struct Detector: Sendable {
  package enum State: Equatable, Sendable {
    case idle
    /// There is a dwell while the press is at the peek level.
    case begun(Press, Dwell?)
    case peeked(Press, PopTimer)
    case popped(Press)
    /// Nothing begins, so that no peek comes out of the tail of something else.
    case blocked(by: EndReason, until: Release)
  }

  /// What a pop waits for.
  package struct PopTimer: Equatable, Sendable {
    let endOfPreview: Microseconds
    /// Set while the press is at the pop level.
    package var due: Microseconds?
  }

  package enum Release: Equatable, Sendable {
    case endOfClick(serial: Int)
    case liftOfContact(serial: Int)
    case emptySurface
  }

  /// The progress of a press that is hard enough, but may yet be a heavy click or drag. Clients take 1 for a peek that
  /// only a dwell is holding back.
  private static let nearlyThere = 0.99

  package private(set) var state = State.idle
  /// When to call `step` again if no frame comes first.
  package private(set) var deadline: Microseconds?

  private let events: PressEvents
  var rules: PressRules
  private var orientation: Orientation
  private var fingerHold = FingerHold()

  init(device: String, hardware: TouchHardware, settings: Settings, levels: Levels) {
    events = PressEvents(device: device)
    rules = PressRules(settings: settings, settlingTime: hardware.kind.settlingTime, levels: levels)
    orientation = Orientation(settings.calibration, size: hardware.size)
  }

  package var press: Press? {
    switch state {
    case .begun(let press, _), .peeked(let press, _), .popped(let press): press
    case .idle, .blocked: fingerHold.press
    }
  }

  /// Whether no force would make a peek now. It is answered for a device that is not enabled, too.
  func rulesOutPeek(in frame: Frame) -> Bool {
    if case .blocked = state { return true }
    return press == nil && rules.candidate(in: frame).flatMap { obstacle(to: $0, in: frame) } != nil
  }

  /// Judges a new frame at its time, or the last one again at a deadline.
  mutating func step(_ frame: Frame, at time: Microseconds, to outbox: inout Outbox) {
    stepByForce(frame, at: time, to: &outbox)
    guard let length = rules.settings.fingerHold, rules.settings.enabled else { return }
    if press != fingerHold.press { fingerHold.ruleOut() }
    fingerHold.step(frame, at: time, lasting: length, events: events, to: &outbox)
    deadline = fingerHold.deadline ?? deadline
  }

  @inline(__always)
  private mutating func stepByForce(_ frame: Frame, at time: Microseconds, to outbox: inout Outbox) {
    deadline = nil
    switch state {
    case .idle:
      lookForPress(in: frame, at: time, to: &outbox)
    case .blocked(_, let release):
      guard isReached(release, in: frame) else { return }
      state = .idle
      lookForPress(in: frame, at: time, to: &outbox)
    case .begun(var press, let dwell):
      guard let contact = follow(&press, in: frame, at: time, to: &outbox) else { return }
      preview(press, by: contact, dwell: dwell, in: frame, at: time, to: &outbox)
    case .peeked(var press, let timer):
      guard let contact = follow(&press, in: frame, at: time, to: &outbox) else { return }
      commit(press, by: contact, timer: timer, in: frame, at: time, to: &outbox)
    case .popped(var press):
      guard follow(&press, in: frame, at: time, to: &outbox) != nil else { return }
      finish(press, at: time, to: &outbox)
    }
  }

  /// Judges a frame that follows lost events: only a light new touch in it may go on to press.
  mutating func resume(with frame: Frame, to outbox: inout Outbox) {
    fingerHold.end(.eventsLost, at: frame.time, events: events, to: &outbox)
    if let press { end(press, .eventsLost, in: frame, at: frame.time, to: &outbox) }
    if case .blocked(_, let release) = state, isReached(release, in: frame) { state = .idle }
    if state == .idle, let contact = rules.candidate(in: frame) {
      let isLightNewTouch = contact.landedAt == frame.time && contact.load < rules.levels.begin
      if rules.settings.requireClick || !isLightNewTouch { block(contact.serial, by: .eventsLost, in: frame) }
    }
    step(frame, at: frame.time, to: &outbox)
  }

  /// Ends the open press, or rules out the one that is about to begin.
  mutating func interrupt(_ reason: EndReason, in frame: Frame, at time: Microseconds, to outbox: inout Outbox) {
    if frame.fingers > 0 { fingerHold.end(reason, at: time, events: events, to: &outbox) }
    if let press {
      end(press, reason, in: frame, at: time, to: &outbox)
    } else if state == .idle, let contact = rules.candidate(in: frame) {
      block(contact.serial, by: reason, in: frame)
    }
  }

  /// Nobody saw how the fingers that are down now came to be there.
  mutating func ignoreContacts(in frame: Frame) {
    guard press == nil, !frame.contacts.isEmpty else { return }
    state = .blocked(by: .eventsLost, until: .emptySurface)
    fingerHold.ruleOut()
    deadline = nil
  }

  mutating func claim(at time: Microseconds, to outbox: inout Outbox) {
    fingerHold.claim(at: time, events: events, to: &outbox)
    guard var press, !press.isClaimed else { return }
    press.isClaimed = true
    outbox.events.append(events.event(.claimed, of: press, at: time))
    switch state {
    case .begun(_, let dwell): state = .begun(press, dwell)
    case .peeked(_, let timer): state = .peeked(press, timer)
    case .popped: state = .popped(press)
    case .idle, .blocked: break
    }
  }

  /// The caller ends any open press first.
  mutating func apply(_ settings: Settings, levels: Levels, hardware: TouchHardware) {
    rules = PressRules(settings: settings, settlingTime: rules.settlingTime, levels: levels)
    orientation = Orientation(settings.calibration, size: hardware.size)
    deadline = nil
  }

  /// Whether a contact waits only because it may be a heavy hand's click.
  package func takesForHeldClick(_ contact: Contact) -> Bool { rules.isOnlyHeld(contact) }

  private func obstacle(to contact: Contact, in frame: Frame) -> EndReason? {
    rules.conflict(for: contact, hardest: contact.load, in: frame) ?? rules.earlyConflict(for: contact, in: frame)
  }

  private mutating func lookForPress(in frame: Frame, at time: Microseconds, to outbox: inout Outbox) {
    guard rules.settings.canBeginPresses, fingerHold.press == nil, let contact = rules.candidate(in: frame) else {
      return
    }
    if let reason = obstacle(to: contact, in: frame) { return block(contact.serial, by: reason, in: frame) }
    guard rules.strength(of: contact, in: frame, at: time) >= .begin else {
      deadline = rules.nextChange(of: contact, in: frame, after: time)
      return
    }
    let press = Press(number: outbox.nextPress(), contact: contact, force: force(of: contact))
    outbox.events.append(events.event(.begin, of: press, at: time))
    preview(press, by: contact, dwell: nil, in: frame, at: time, to: &outbox)
  }

  private mutating func preview(
    _ press: Press, by contact: Contact, dwell: Dwell?, in frame: Frame, at time: Microseconds,
    to outbox: inout Outbox
  ) {
    var press = press
    if let reason = rules.earlyConflict(for: contact, in: frame) {
      return end(press, reason, in: frame, at: time, to: &outbox)
    }
    let isFirm = rules.strength(of: contact, in: frame, at: time) >= .peek
    let dwell = isFirm ? rules.dwell(after: dwell, of: contact, in: frame, at: time) : nil
    let progress = rules.progress(in: .preview, of: contact, in: frame, at: time)
    let isDue = dwell.map { $0.isUndisturbed || time >= $0.end } == true
    events.report(isDue ? progress : min(progress, Self.nearlyThere), in: .preview, of: &press, at: time, to: &outbox)
    guard let dwell, time >= dwell.end else {
      state = .begun(press, dwell)
      deadline = dwell?.end ?? rules.nextChange(of: contact, in: frame, after: time)
      return
    }
    press.positionAtPeek = contact.position
    press.pan = orientation.pan(from: contact.position, to: contact.position)
    outbox.events.append(events.event(.peek, of: press, at: time))
    let timer = PopTimer(endOfPreview: time + Settings.shortestPreview)
    commit(press, by: contact, timer: timer, in: frame, at: time, to: &outbox)
  }

  private mutating func commit(
    _ press: Press, by contact: Contact, timer: PopTimer, in frame: Frame, at time: Microseconds,
    to outbox: inout Outbox
  ) {
    var (press, timer) = (press, timer)
    let progress = rules.progress(in: .commit, of: contact, in: frame, at: time)
    events.report(progress, in: .commit, of: &press, at: time, to: &outbox)
    let isHard = rules.strength(of: contact, in: frame, at: time) == .pop
    timer.due = isHard ? timer.due ?? max(timer.endOfPreview, time + Settings.shortestPop) : nil
    guard let due = timer.due, time >= due else {
      deadline = timer.due
      state = .peeked(press, timer)
      return
    }
    outbox.events.append(events.event(.pop, of: press, at: time))
    finish(press, at: time, to: &outbox)
  }

  private mutating func finish(_ press: Press, at time: Microseconds, to outbox: inout Outbox) {
    var press = press
    events.report(1, in: .done, of: &press, at: time, to: &outbox)
    state = .popped(press)
  }

  /// Brings a press up to date with its contact, or ends it and returns nil.
  private mutating func follow(_ press: inout Press, in frame: Frame, at time: Microseconds, to outbox: inout Outbox)
    -> Contact?
  {
    guard let contact = frame.contact(press.contact) else {
      press.force = force(of: nil)
      end(press, .released, in: frame, at: time, to: &outbox)
      return nil
    }
    press.force = force(of: contact)
    press.hardest = max(press.hardest, contact.load)
    if let start = press.positionAtPeek { press.pan = orientation.pan(from: start, to: contact.position) }
    let conflict = rules.conflict(for: contact, hardest: press.hardest, in: frame)
    guard let reason = conflict ?? (rules.clickAllows(frame) ? nil : .released) else { return contact }
    end(press, reason, in: frame, at: time, to: &outbox)
    return nil
  }

  private mutating func end(
    _ press: Press, _ reason: EndReason, in frame: Frame, at time: Microseconds, to outbox: inout Outbox
  ) {
    var event = events.event(.end, of: press, at: time)
    event.reason = reason
    outbox.events.append(event)
    block(press.contact, by: reason, in: frame)
  }

  private mutating func block(_ contact: Int, by reason: EndReason, in frame: Frame) {
    let release: Release? =
      rules.settings.requireClick ? frame.click.map { .endOfClick(serial: $0.serial) } : .liftOfContact(serial: contact)
    state = release.flatMap { isReached($0, in: frame) ? nil : .blocked(by: reason, until: $0) } ?? .idle
    deadline = nil
  }

  private func isReached(_ release: Release, in frame: Frame) -> Bool {
    // A palm may lie on the pad, and hold its button down, for as long as someone types.
    if !frame.contacts.isEmpty && frame.contacts.allSatisfy(rules.ignores) { return true }
    return switch release {
    case .endOfClick(let serial): frame.click?.serial != serial
    case .emptySurface: frame.contacts.isEmpty
    case .liftOfContact(let serial):
      frame.contact(serial).map(rules.ignores) != false
        && frame.contacts.allSatisfy { rules.isResting($0) || $0.landedAt == frame.time }
    }
  }

  private func force(of contact: Contact?) -> Double? {
    if case .nothing = rules.settings.sensing { nil } else { contact?.force ?? 0 }
  }
}
