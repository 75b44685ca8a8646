import PeekPopBindings
import PeekPopControl
import PeekPopGLib
import PeekPopProtocol
import PeekPopSystem

/// Tells the user of a peek or a pop: through feedbackd where it runs, else with a sound.
final class Feedback {
  private let bus: SessionBus
  private let speaker: Speaker

  init(bus: SessionBus, log: Log) {
    self.bus = bus
    speaker = Speaker(log: log)
  }

  /// Connects ahead of the first press, and says which way feedback will take.
  func prepare(usingFeedbackd: Bool) {
    guard usingFeedbackd, let bus = bus.current else { return speaker.prepare() }
    bus.findFeedbackd { [speaker] isRunning in
      if isRunning { speaker.noteFeedbackd() } else { speaker.prepare() }
    }
  }

  func give(_ step: FeedbackStep, usingFeedbackd: Bool) {
    let time = monotonicTime()
    guard usingFeedbackd, let bus = bus.current else { return speaker.play(step, dueAt: time) }
    bus.triggerFeedback("button-pressed", from: AgentInterface.busName) { [speaker] reply in
      if case .success = reply { speaker.noteFeedbackd() } else { speaker.play(step, dueAt: time) }
    }
  }
}

/// The sound server may block, so all state belongs to a lane of its own.
private final class Speaker: @unchecked Sendable {
  /// A sound that had to wait longer than this would only confuse.
  private static let longestDelay: Microseconds = 1_500_000
  /// ALSA fills the log each time that it finds no sound card.
  private static let restAfterFailure: Microseconds = 30_000_000

  private let log: Log
  private let player = SoundPlayer()
  private var lastReport = ""
  private var nextSound: Microseconds = 0

  init(log: Log) { self.log = log }

  func prepare() { inLane { [self] in if attempt(player.open) { nextSound = 0 } } }

  func noteFeedbackd() { inLane { [self] in report(.info, "feedback goes through feedbackd") } }

  func play(_ step: FeedbackStep, dueAt time: Microseconds) {
    inLane { [self] in
      let now = monotonicTime()
      guard now < time + Self.longestDelay, now >= nextSound else { return }
      if !attempt({ try player.play(step) }) { nextSound = now + Self.restAfterFailure }
    }
  }

  private func inLane(_ work: @escaping () -> Void) { BackgroundTask.start(in: "sound", work) }

  private func attempt(_ work: () throws -> Void) -> Bool {
    do {
      try work()
      report(.info, "feedback is a sound")
      return true
    } catch {
      report(.warning, "there is no feedback: \(error)")
      return false
    }
  }

  /// Only changes are logged, or a machine without sound would complain at every press.
  private func report(_ priority: Log.Priority, _ text: String) {
    if text != lastReport { log(priority, text) }
    lastReport = text
  }
}
