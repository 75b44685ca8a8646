import PeekPopConfiguration
import PeekPopDetection
import PeekPopProtocol
import PeekPopText

/// Watches one device's frames, and says why each firm press did not peek.
package struct Explainer {
  private enum Obstacle: Hashable {
    case disabled, noClick, tooLittleRise, tooShort
    case blocked(EndReason)
  }

  /// A stretch above the begin level, or with `hold`, of pressing at all.
  private struct Episode {
    let start: Microseconds
    var hardest: Contact
    var hasPeeked = false
    /// How long each obstacle stood in the way while the press was firm enough.
    var obstacles: [(obstacle: Obstacle, time: Microseconds)] = []
    var standing: (obstacle: Obstacle, since: Microseconds)?
  }

  /// A tremor around the begin level is still one press.
  private static let hysteresis = 0.8

  private let device: Device
  private let settings: Settings
  private var episode: Episode?
  private var hardestForce = 0.0
  private var (peeks, misses) = (0, 0)

  package init(device: Device, settings: Settings) {
    self.device = device
    self.settings = settings
  }

  package var summary: String {
    let counts = "\(device.name.quoted): \(peeks) peeked, \(misses) did not."
    guard device.levels != nil else { return counts + " The device senses no pressure." }
    return counts + " The hardest touch reached \(text(hardestForce)); the peek level is \(text(settings.levels.peek))."
  }

  /// Returns an explanation when the event ends the recording in the middle of a press.
  package mutating func observe(_ event: Event) -> (time: Microseconds, text: String)? {
    if event.type == .peek {
      peeks += 1
      episode?.hasPeeked = true
    }
    return event.type == .deviceRemoved ? conclude(at: event.time) : nil
  }

  /// Returns an explanation when a firm press has just ended without a peek.
  package mutating func observe(_ pipeline: Pipeline) -> (time: Microseconds, text: String)? {
    let frame = pipeline.frame
    hardestForce = max(hardestForce, frame.hardestContact?.force ?? 0)
    guard let contact = frame.hardestContact, isPressing(contact, in: frame) else { return conclude(at: frame.time) }
    var episode = episode.take() ?? Episode(start: frame.time, hardest: contact)
    Self.settle(&episode, at: frame.time)
    if contact.force > episode.hardest.force { episode.hardest = contact }
    switch pipeline.detector.state {
    case .peeked, .popped: episode.hasPeeked = true
    case let state where settings.hold != nil || contact.force >= settings.levels.peek:
      episode.standing = (obstacle(to: contact, in: frame, state: state), frame.time)
    default: break
    }
    self.episode = episode
    return nil
  }

  private func isPressing(_ contact: Contact, in frame: Frame) -> Bool {
    if settings.hold != nil { return frame.click != nil || !settings.requireClick }
    return contact.force >= settings.levels.begin * (episode == nil ? 1 : Self.hysteresis)
  }

  private func obstacle(to contact: Contact, in frame: Frame, state: Detector.State) -> Obstacle {
    if !settings.enabled { return .disabled }
    if case .blocked(let reason, _) = state { return .blocked(reason) }
    if settings.requireClick && frame.click == nil { return .noClick }
    let needsRise = settings.sensing == .area && settings.hold == nil
    return needsRise && contact.force < contact.landingForce + settings.rise ? .tooLittleRise : .tooShort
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
    guard var episode = episode.take(), !episode.hasPeeked, time - episode.start >= (settings.hold ?? 0) / 2 else {
      return nil
    }
    Self.settle(&episode, at: time)
    misses += 1
    let subject = device.levels == nil ? "a press" : "a press of \(text(episode.hardest.force))"
    let obstacle = episode.obstacles.max { $0.time < $1.time }?.obstacle
    return (episode.start, "\(subject) did not peek: \(cause(obstacle, for: episode.hardest))")
  }

  private func cause(_ obstacle: Obstacle?, for contact: Contact) -> String {
    switch obstacle {
    case nil: "it stayed under the peek level of \(text(settings.levels.peek))"
    case .disabled: "the device is not enabled"
    case .noClick: "the button was not down (require-click)"
    case .tooLittleRise:
      "it landed at \(text(contact.landingForce)) and did not rise by \(text(settings.rise)), like a flat thumb (rise)"
    case .tooShort:
      settings.hold.map { "it was let go before \($0 / 1000)ms (hold)" }
        ?? "it did not stay at the peek level for \(settings.dwell / 1000)ms (dwell)"
    case .blocked(.moved): "the finger had moved more than \(settings.slop.brief)mm, as in a drag (slop)"
    case .blocked(.multitouch): "a second finger was down"
    case .blocked(.palm): "the device reported a palm"
    case .blocked(.eventsLost): "events were lost while the finger was down"
    case .blocked: "it followed another press without a release"
    }
  }

  private func text(_ force: Double) -> String { device.text(force: force) }
}
