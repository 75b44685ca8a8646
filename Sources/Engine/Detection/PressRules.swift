import PeekPopProtocol

/// The questions that the detector asks about a frame. None of them depends on the detector's state.
struct PressRules: Sendable {
  enum Strength: Comparable {
    case light, begin, peek, pop
  }

  let settings: Settings
  let settlingTime: Microseconds

  /// Whether the button is as a press needs it.
  func clickAllows(_ frame: Frame) -> Bool { !settings.requireClick || frame.click != nil }

  /// The contact that would make a press in this frame.
  func candidate(in frame: Frame) -> Contact? {
    guard clickAllows(frame), let contact = frame.hardestContact else { return nil }
    return contact.isPalm && isResting(contact) && frame.click == nil ? nil : contact
  }

  /// What else on the surface forbids a press by `contact`.
  func conflict(for contact: Contact, in frame: Frame) -> EndReason? {
    if contact.isPalm { return .palm }
    if let other = frame.contacts.first(where: { $0.serial != contact.serial && !isResting($0) }) {
      return other.isPalm ? .palm : .multitouch
    }
    return frame.untrackedFingers > 0 ? .multitouch : nil
  }

  /// Only a force sensor can tell a resting thumb from a second finger.
  func isResting(_ contact: Contact) -> Bool {
    settings.sensing == .force && contact.force < Settings.restingShare * settings.levels.peek
  }

  /// What travel forbids before the peek. A finger that drags while a thumb holds the click is as light as one that
  /// rests, so on a clicked pad it is told by its travel.
  func travelConflict(for contact: Contact, in frame: Frame) -> EndReason? {
    if hasStrayed(contact) { return .moved }
    return settings.requireClick && frame.contacts.contains(where: hasStrayed) ? .multitouch : nil
  }

  private func hasStrayed(_ contact: Contact) -> Bool {
    let origin = settings.requireClick ? contact.positionAtClick : contact.positionAtLanding
    return (contact.position - origin).length > settings.slop
  }

  func strength(of contact: Contact, in frame: Frame, at time: Microseconds) -> Strength {
    if let hold = settings.hold {
      let held = time - holdStart(of: contact, in: frame)
      return held >= hold ? .peek : held >= hold / 2 ? .begin : .light
    }
    if settings.sensing == .area && (time < contact.landedAt + settlingTime || !hasRisen(contact)) { return .light }
    let force = contact.force
    let levels = settings.levels
    return force >= levels.pop ? .pop : force >= levels.peek ? .peek : force >= levels.begin ? .begin : .light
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

  /// A hold has been still for long enough already.
  var dwell: Microseconds { settings.hold == nil ? settings.dwell : 0 }

  func progress(in phase: Phase, of contact: Contact, in frame: Frame, at time: Microseconds) -> Double {
    func share(_ value: Double, from low: Double, to high: Double) -> Double {
      high > low ? ((value - low) / (high - low)).clamped(to: 0...1) : 1
    }
    let levels = settings.levels
    switch (phase, settings.hold) {
    case (.preview, nil): return share(contact.force, from: levels.begin, to: levels.peek)
    case (.commit, nil): return share(contact.force, from: levels.peek, to: levels.pop)
    case (.preview, let hold?):
      return share(Double(time - holdStart(of: contact, in: frame)), from: Double(hold / 2), to: Double(hold))
    case (.commit, _?): return 0
    case (.done, _): return 1
    }
  }

  private func hasRisen(_ contact: Contact) -> Bool { contact.force >= contact.landingForce + settings.rise }

  private func holdStart(of contact: Contact, in frame: Frame) -> Microseconds {
    guard settings.requireClick, let click = frame.click else { return contact.landedAt }
    return max(contact.landedAt, click.time)
  }
}
