import PeekPopConfiguration
import PeekPopDetection
import PeekPopProtocol
import PeekPopText

/// Watches one device's frames, and says why each firm press did not peek, and why a hard one did not pop.
package struct Explainer {
  private enum Obstacle: Hashable {
    case disabled, noForcePeek, noClick, tooLittleRise, wholeHand, heldClick
    case waiting(Dwell.Cause)
    case blocked(EndReason)
  }

  /// A stretch above the begin level, or with `hold`, of pressing at all.
  private struct Episode {
    let start: Microseconds
    var hardest: Contact
    var hasPeeked = false
    var hasPopped = false
    /// Whether it was at the pop level after the peek.
    var hasReachedPop = false
    /// How long each obstacle stood in the way while the press was firm enough.
    var obstacles: [(obstacle: Obstacle, time: Microseconds)] = []
    var standing: (obstacle: Obstacle, since: Microseconds)?
  }

  /// A tremor around the begin level is still one press.
  private static let hysteresis = 0.8

  private var device: Device
  private let settings: Settings
  private var levels: Levels
  private var hasClicked = false
  private var hasRisen = false
  private var episode: Episode?
  private var hardestLoad = 0.0
  private var peeks = 0
  private var misses = 0

  package init(device: Device, settings: Settings) {
    self.device = device
    self.settings = settings
    levels = settings.levels
  }

  package var summary: String {
    let counts = "\(device.name.quoted): \(peeks) peeked, \(misses) did not."
    guard device.levels != nil else { return counts + " The device senses no pressure." }
    return counts + " The hardest touch reached \(text(hardestLoad)); the peek level is \(peekLevel)."
  }

  /// Returns an explanation when the event ends the recording in the middle of a press.
  package mutating func observe(_ event: Event) -> (time: Microseconds, text: String)? {
    if let info = event.info { device = info }
    if event.type == .pop { episode?.hasPopped = true }
    if event.type == .peek {
      peeks += 1
      episode?.hasPeeked = true
    }
    return event.type == .deviceRemoved ? conclude(at: event.time) : nil
  }

  /// Returns an explanation when a firm press has just ended without a peek, or a hard one without a pop.
  package mutating func observe(_ pipeline: Pipeline) -> (time: Microseconds, text: String)? {
    let frame = pipeline.frame
    levels = pipeline.levels
    let observed = pipeline.observations.latest
    hasClicked = observed.click != nil
    hasRisen = levels.peek > settings.levelsForAnyHand(given: observed).peek
    hardestLoad = max(hardestLoad, frame.hardestContact?.load ?? 0)
    let pressing = [frame.hardestFinger, frame.hardestContact].compactMap { $0 }.first { isPressing($0, in: frame) }
    guard let contact = pressing else { return conclude(at: frame.time) }
    // A finger beside a heavy palm is a press of its own.
    let explanation = episode?.hardest.isPalm == true && !contact.isPalm ? conclude(at: frame.time) : nil
    var episode = episode.take() ?? Episode(start: frame.time, hardest: contact)
    Self.settle(&episode, at: frame.time)
    if contact.load > episode.hardest.load { episode.hardest = contact }
    switch pipeline.detector.state {
    case .peeked(_, let timer):
      episode.hasPeeked = true
      episode.hasReachedPop = episode.hasReachedPop || timer.due != nil
    case .popped:
      episode.hasPeeked = true
      episode.hasPopped = true
    case _ where settings.hold != nil || contact.load >= levels.peek:
      episode.standing = (obstacle(to: contact, in: frame, by: pipeline.detector), frame.time)
    default: break
    }
    self.episode = episode
    return explanation
  }

  private func isPressing(_ contact: Contact, in frame: Frame) -> Bool {
    if settings.hold != nil { return frame.click != nil || !settings.requireClick }
    // Before the first click, relative levels are a guess that a resting finger may pass.
    if settings.isRelative && settings.requireClick && !hasClicked && frame.click == nil { return false }
    return contact.load >= levels.begin * (episode == nil ? 1 : Self.hysteresis)
  }

  private func obstacle(to contact: Contact, in frame: Frame, by detector: Detector) -> Obstacle {
    let state = detector.state
    if !settings.enabled { return .disabled }
    if !settings.canBeginPresses { return .noForcePeek }
    if contact.isPalm { return .blocked(.palm) }
    if case .blocked(let reason, _) = state {
      return reason == .multitouch && frame.fingers > Settings.mostFingers ? .wholeHand : .blocked(reason)
    }
    if settings.requireClick && frame.click == nil { return .noClick }
    if case .begun(_, let dwell?) = state { return .waiting(dwell.cause) }
    if detector.takesForHeldClick(contact) { return .heldClick }
    let needsRise = settings.sensing == .area && settings.hold == nil
    return needsRise && contact.force < contact.landingForce + settings.rise ? .tooLittleRise : .waiting(.dwell)
  }

  private static func settle(_ episode: inout Episode, at time: Microseconds) {
    guard let (obstacle, since) = episode.standing.take() else { return }
    if let index = episode.obstacles.firstIndex(where: { $0.obstacle == obstacle }) {
      episode.obstacles[index].time += time - since
    } else {
      episode.obstacles.append((obstacle, time - since))
    }
  }

  private mutating func conclude(at time: Microseconds) -> (time: Microseconds, text: String)? {
    guard var episode = episode.take(), time - episode.start >= (settings.hold ?? 0) / 2 else { return nil }
    let subject = device.levels == nil ? "a press" : "a press of \(text(episode.hardest.load))"
    if episode.hasPeeked {
      guard episode.hasReachedPop && !episode.hasPopped else { return nil }
      let rule = "the pop level must hold for \(text(time: Settings.shortestPop))"
      let preview = "and until \(text(time: Settings.shortestPreview)) after the peek"
      return (episode.start, "\(subject) did not pop: it was a spike; \(rule), \(preview)")
    }
    Self.settle(&episode, at: time)
    misses += 1
    var obstacle = episode.obstacles.max { $0.time < $1.time }?.obstacle
    // A click that moved or eased off towards the end of its wait may have outlasted `click-time`.
    if obstacle == .waiting(.youngClick) {
      obstacle =
        episode.obstacles.map(\.obstacle).last { [.waiting(.movement), .waiting(.easing)].contains($0) } ?? obstacle
    }
    return (episode.start, "\(subject) did not peek: \(cause(obstacle, for: episode.hardest))")
  }

  private func cause(_ obstacle: Obstacle?, for contact: Contact) -> String {
    switch obstacle {
    case nil: "it stayed under the peek level of \(peekLevel)"
    case .disabled: "the device is not enabled"
    case .noForcePeek: "a plain click on this pad reads as hard as any press, so it peeks only by time (hold)"
    case .noClick: "the button was not down (require-click)"
    case .tooLittleRise:
      "it landed at \(text(contact.landingForce)) and did not rise by \(text(settings.rise)), like a flat thumb (rise)"
    case .wholeHand: "more than two fingers were down, as when a hand lands"
    case .heldClick: "it came in one swing and went no further, as a heavy hand's click does, and this hand is new"
    case .waiting(let cause): reason(forWaiting: cause)
    case .blocked(.moved):
      "the finger had moved more than \(settings.slop.brief)mm"
        + (settings.requireClick && settings.hold == nil ? ", or \(settings.slide.brief)mm at one force" : "")
        + ", as in a drag (slop)"
    case .blocked(.multitouch): "a second finger was down"
    case .blocked(.palm): "the device reported a palm, or a contact as large as one"
    case .blocked(.eventsLost): "events were lost while the finger was down"
    case .blocked: "it followed another press without a release"
    }
  }

  private func reason(forWaiting cause: Dwell.Cause) -> String {
    switch cause {
    case .dwell:
      settings.hold.map { "it was let go before \(text(time: $0)) (hold)" }
        ?? "it did not stay at the peek level for \(text(time: settings.dwell)) (dwell)"
    case .youngClick: "it was over within \(text(time: settings.clickTime)), like a quick click (click-time)"
    case .doubleClick:
      "it was the second click of a double click, which must last \(text(time: settings.doubleClickTime)) (click-time)"
    case .movement: "the finger never stood still, as in a drag (drift)"
    case .easing: "it was already easing off, like a click that is let go (dwell)"
    }
  }

  private var peekLevel: String {
    if hasRisen { return "\(text(levels.peek)) (raised for this hand)" }
    guard let multiple = settings.multiples.peek else { return text(levels.peek) }
    return
      "\(text(levels.peek)) (\(Level.clicks(multiple).text) the pad's click\(hasClicked ? "" : ", which never came"))"
  }

  private func text(_ force: Double) -> String { device.text(force: force) }
  private func text(time: Microseconds) -> String { "\(time / 1000)ms" }
}
