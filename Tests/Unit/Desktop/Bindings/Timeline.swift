import PeekPopProtocol

@testable import PeekPopBindings

/// A tracker on a clock of milliseconds, whose effects are told as words.
struct Timeline {
  var tracker = PressTracker()

  init(_ text: String = "", kind: DeviceKind = .touchpad) throws {
    tracker.configuration = try configuration(text)
    tracker.handle(Event(.deviceAdded, time: 0, device: "pad", info: device(kind: kind)), now: 0)
  }

  /// - Parameter arrival: When the agent reads the event, if not at once.
  mutating func send(
    _ type: EventType, at time: Microseconds, arrival: Microseconds? = nil, press: Int = 1, reason: EndReason? = nil,
    claimed: Bool = false, progress: Double? = nil, pan: Pan? = nil
  ) {
    let event = Event(
      type, time: time * 1000, device: "pad", press: press, progress: progress, pan: pan, claimed: claimed,
      reason: reason)
    tracker.handle(event, now: (arrival ?? time) * 1000)
  }

  /// Begins a press at time 0, and gives the answers that are not nil.
  mutating func begin(at spot: Spot?, on target: Target?) {
    send(.begin, at: 0)
    _ = effects(at: 0)
    if let spot, tracker.learn(spot, ofPress: 1) != nil, let target { tracker.learn(target, ofPress: 1) }
  }

  mutating func effects(at time: Microseconds) -> [String] {
    tracker.takeEffects(now: time * 1000).map { effect in
      switch effect {
      case .locate(let press): "locate \(press)"
      case .reach(let step): step.trigger.rawValue
      case .prepare(let word): "prepare \(word)"
      case .takeClick: "take"
      case .run(let binding, let step): "run \(binding.name)" + (step.context.target.word.map { " on " + $0 } ?? "")
      case .skip(let binding, _): "skip \(binding.name)"
      case .preview(let subject, _, _): "preview \(subject)"
      case .follow(let progress, _): "follow \(progress)"
      case .commit: "commit"
      case .finish(let isRelease): isRelease ? "finish" : "cancel"
      }
    }
  }
}
