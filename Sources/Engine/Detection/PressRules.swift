import PeekPopProtocol

/// The questions that the detector asks about a frame. None of them depends on the detector's state.
struct PressRules: Sendable {
  enum Strength: Comparable {
    case light, begin, peek, pop
  }

  let settings: Settings
  let settlingTime: Microseconds
  /// Those in force, which may follow the pad's click.
  var levels: Levels
  /// Under this force, a click that has not gone on from its swing is only being held.
  var swingLevel = 0.0

  /// Whether the button is as a press needs it.
  func clickAllows(_ frame: Frame) -> Bool { !settings.requireClick || frame.click != nil }

  /// People type with a palm on the pad. A force sensor weighs each contact alone, so there it does no harm.
  func ignores(_ contact: Contact) -> Bool { contact.isPalm && settings.sensing == .force }

  /// The contact that would make a press in this frame.
  func candidate(in frame: Frame) -> Contact? {
    guard clickAllows(frame) else { return nil }
    return settings.sensing == .force ? frame.hardestFinger : frame.hardestContact
  }

  /// What else on the surface forbids a press by `contact`, which has been as hard as `hardest`.
  func conflict(for contact: Contact, hardest: Double, in frame: Frame) -> EndReason? {
    if contact.isPalm { return .palm }
    for other in frame.contacts where other.serial != contact.serial && !isResting(other, beside: hardest) {
      return other.isPalm ? .palm : .multitouch
    }
    return frame.untrackedFingers > 0 ? .multitouch : nil
  }

  /// Only a force sensor can tell a resting thumb from a second finger.
  func isResting(_ contact: Contact, beside press: Double = 0) -> Bool {
    settings.sensing == .force
      && (contact.isPalm || contact.load < max(Settings.restingShare * levels.peek, Settings.leaningShare * press))
  }

  /// What else is forbidden until the peek: travel, and a whole hand. A finger that drags while a thumb holds the click
  /// is as light as one that rests, so on a clicked pad it is told by its travel.
  func earlyConflict(for contact: Contact, in frame: Frame) -> EndReason? {
    if travel(of: contact) > settings.slop || hasSlid(contact) { return .moved }
    guard frame.contacts.count > 1 else { return nil }
    let isDragging = settings.requireClick && frame.contacts.contains { !ignores($0) && travel(of: $0) > settings.slop }
    return isDragging || frame.fingers > Settings.mostFingers ? .multitouch : nil
  }

  func travel(of contact: Contact) -> Double {
    (contact.position - (settings.requireClick ? contact.positionAtClick : contact.positionAtLanding)).length
  }

  func strength(of contact: Contact, in frame: Frame, at time: Microseconds) -> Strength {
    if let hold = settings.hold {
      let held = time - holdStart(of: contact, in: frame)
      return held >= hold ? .peek : held >= hold / 2 ? .begin : .light
    }
    if settings.sensing == .area && (time < contact.landedAt + settlingTime || !hasRisen(contact)) { return .light }
    let load = isOnlyHeld(contact) ? min(contact.load, levels.begin) : contact.load
    return load >= levels.pop ? .pop : load >= levels.peek ? .peek : load >= levels.begin ? .begin : .light
  }

  /// When `strength` may next change although the device sends nothing.
  func nextChange(of contact: Contact, in frame: Frame, after time: Microseconds) -> Microseconds? {
    if let hold = settings.hold {
      let start = holdStart(of: contact, in: frame)
      return time < start + hold / 2 ? start + hold / 2 : time < start + hold ? start + hold : nil
    }
    let settled = contact.landedAt + settlingTime
    return settings.sensing == .area && time < settled && hasRisen(contact) ? settled : nil
  }

  /// The dwell of a contact that is at the peek level, begun or brought up to date.
  func dwell(after earlier: Dwell?, of contact: Contact, in frame: Frame, at time: Microseconds) -> Dwell {
    guard var dwell = earlier else {
      return Dwell(for: contact, travel: travel(of: contact), click: frame.click, at: time, settings: settings)
    }
    dwell.follow(contact, travel: travel(of: contact), at: time, settings: settings)
    return dwell
  }

  func progress(in phase: Phase, of contact: Contact, in frame: Frame, at time: Microseconds) -> Double {
    func share(_ value: Double, from low: Double, to high: Double) -> Double {
      high > low ? ((value - low) / (high - low)).clamped(to: 0...1) : 1
    }
    switch (phase, settings.hold) {
    case (.preview, nil): return share(contact.load, from: levels.begin, to: levels.peek)
    case (.commit, nil): return share(contact.load, from: levels.peek, to: levels.pop)
    case (.preview, let hold?):
      return share(Double(time - holdStart(of: contact, in: frame)), from: Double(hold / 2), to: Double(hold))
    case (.commit, _?): return 0
    case (.done, _): return 1
    }
  }

  func isOnlyHeld(_ contact: Contact) -> Bool { contact.load < swingLevel && !contact.hasLeanedIn }

  /// A finger rolls while its force rises. One that goes on without that is dragging.
  private func hasSlid(_ contact: Contact) -> Bool {
    settings.requireClick && settings.hold == nil
      && (contact.position - contact.atLastRise.position).length > settings.slide
  }

  private func hasRisen(_ contact: Contact) -> Bool { contact.force >= contact.landingForce + settings.rise }

  private func holdStart(of contact: Contact, in frame: Frame) -> Microseconds {
    guard settings.requireClick, let click = frame.click else { return contact.landedAt }
    return max(contact.landedAt, click.time)
  }
}
