import Dispatch
import PeekPopBindings
import PeekPopGLib
import PeekPopProtocol
import PeekPopSystem

/// Tells the user of a peek or a pop: through feedbackd where it runs, else with a sound.
///
/// The bus and the sound server may both block, so all state belongs to a queue of its own.
final class Feedback: @unchecked Sendable {
  private static let feedbackd = "org.sigxcpu.Feedback"
  /// Feedback that had to wait longer than this would only confuse.
  private static let longestDelay: Microseconds = 2_000_000
  /// ALSA fills the log each time that it finds no sound card.
  private static let restAfterFailure: Microseconds = 30_000_000

  private let queue = DispatchQueue(label: "io.peekpop.Agent.feedback")
  private let log = Log(program: "peekpop-agent")
  private let player = SoundPlayer()
  private var bus: MessageBus?
  private var lastReport = ""
  private var nextSound: Microseconds = 0

  /// Connects ahead of the first press, and says which way feedback will take.
  func prepare(usingFeedbackd: Bool) {
    queue.async { [self] in
      if usingFeedbackd && runningFeedbackd() != nil { return report(.info, "feedback goes through feedbackd") }
      if sound(player.open) { nextSound = 0 }
    }
  }

  func give(_ step: FeedbackStep, usingFeedbackd: Bool) {
    let expiry = monotonicTime() + Self.longestDelay
    queue.async { [self] in
      guard monotonicTime() < expiry, !(usingFeedbackd && triggerFeedbackd()) else { return }
      guard monotonicTime() >= nextSound else { return }
      if !sound({ try player.play(step) }) { nextSound = monotonicTime() + Self.restAfterFailure }
    }
  }

  /// By its unique name, so that the bus never starts a feedbackd that is merely installed.
  private func runningFeedbackd() -> MessageBus.Object? {
    if bus?.isClosed != false { bus = try? MessageBus.session() }
    return bus?.owner(of: Self.feedbackd).map { .init(owner: $0, path: "/org/sigxcpu/Feedback") }
  }

  private func triggerFeedbackd() -> Bool {
    guard let feedbackd = runningFeedbackd(), let bus else { return false }
    let playOnce = Variant.int32(-1)
    let arguments = [.string("io.peekpop.Agent"), .string("button-pressed"), .dictionary([:]), playOnce]
    do {
      _ = try bus.call(feedbackd, Self.feedbackd, "TriggerFeedback", arguments, timeoutMilliseconds: 2000)
      report(.info, "feedback goes through feedbackd")
      return true
    } catch {
      log(.warning, "feedbackd failed: \(error)")
      return false
    }
  }

  private func sound(_ attempt: () throws -> Void) -> Bool {
    do {
      try attempt()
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
