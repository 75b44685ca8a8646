import PeekPopProtocol

/// One device from raw events to subscribers' events. It is given the time, and names its next deadline.
package final class Pipeline {
  /// What a force event says.
  private struct Touch: Equatable {
    var force = 0.0
    var fingers = 0
    var button = false
    var isRuledOut = false
  }

  /// Clients hear of a new estimate once it differs by this share from the last that they heard of.
  private static let noticeableChange = 0.03
  /// A click of no more raw units than this was made by something that the sensor did not weigh.
  private static let lightestClick = 3.5

  package let id: String
  package let hardware: TouchHardware
  package let observations = Observations()
  /// As clients see it, with the latest levels.
  package private(set) var device: Device
  package private(set) var detector: Detector
  /// Whether to produce force events. They cost a little, and most of the time nobody wants them.
  package var reportsForce = false {
    didSet { if !oldValue { touch = presentTouch } }
  }

  private var decoder: FrameDecoder
  private var touch = Touch()
  private var clickGauge = ClickGauge()
  private var ceilingGauge = CeilingGauge()
  private var handGauge = HandGauge()
  private var observed = Observed()
  /// The last `device_added`. It is kept so that sending a new estimate allocates nothing.
  private var announcement: Event
  /// The time of the last frame, deadline or outside event. It never goes back.
  private var now = Microseconds.min

  package init(id: String, hardware: TouchHardware, settings: Settings) {
    self.id = id
    self.hardware = hardware
    detector = Detector(device: id, hardware: hardware, settings: settings, levels: settings.levels(given: observed))
    decoder = FrameDecoder(hardware)
    device = Device(id: id, hardware: hardware, settings: settings)
    announcement = Event(.deviceAdded, time: 0, device: id, info: device)
  }

  package var settings: Settings { detector.rules.settings }
  /// The levels in force, as shares of the range.
  package var levels: Levels { detector.rules.levels }
  package var frame: Frame { decoder.frame }
  package var deadline: Microseconds? { detector.deadline }
  package var isTouched: Bool { !decoder.frame.contacts.isEmpty }

  package func process(_ event: InputEvent, to outbox: inout Outbox) {
    if event.endsFrame {
      if isReleaseByKernel(event) { process(.dropped(at: event.time), to: &outbox) }
      return finishFrame(at: event.time, to: &outbox)
    }
    decoder.apply(event)
    // No deadline is served here: the lost events may well have come before it.
    if event.type == Evdev.sync && event.code == Evdev.Sync.dropped {
      interrupt(.eventsLost, at: event.time, to: &outbox)
    }
  }

  /// When a device is unplugged, suspended or inhibited, the kernel lets go of its keys and marks that frame with a
  /// value of 1. It must not pass for the user letting go.
  package func isReleaseByKernel(_ event: InputEvent) -> Bool {
    event.endsFrame && event.value == 1 && decoder.hasKeyRelease
  }

  /// Serves every deadline up to and including `time`.
  package func advance(through time: Microseconds, to outbox: inout Outbox) {
    while let deadline = detector.deadline, deadline <= time {
      now = max(now, deadline)
      detector.step(decoder.frame, at: now, to: &outbox)
    }
  }

  /// Ends the open press for a reason from outside. The finger that made it cannot go on to make another.
  package func interrupt(_ reason: EndReason, at time: Microseconds, to outbox: inout Outbox) {
    now = max(now, time)
    detector.interrupt(reason, in: decoder.frame, at: now, to: &outbox)
  }

  /// Ends the open press and the touch, as when the device goes. It allocates nothing.
  package func end(_ reason: EndReason, at time: Microseconds, to outbox: inout Outbox) {
    interrupt(reason, at: time, to: &outbox)
    report(Touch(), at: now, to: &outbox)
  }

  /// Ends the open press and the touch, and forgets what was on the device.
  package func reset(_ reason: EndReason, at time: Microseconds, to outbox: inout Outbox) {
    end(reason, at: time, to: &outbox)
    detector = Detector(device: id, hardware: hardware, settings: settings, levels: levels)
    decoder = FrameDecoder(hardware)
    handGauge.dropClick()
    updateRules()
  }

  /// Starts from what is known of another user's hand, and returns what was known of the last.
  package func adopt(hand: Double?, at time: Microseconds, to outbox: inout Outbox) -> Double? {
    now = max(now, time)
    let before = observed.hand
    handGauge.adopt(force: hand)
    learn(to: &outbox)
    return before
  }

  package func apply(_ settings: Settings, at time: Microseconds, to outbox: inout Outbox) {
    interrupt(.reloaded, at: time, to: &outbox)
    detector.apply(settings, levels: settings.levels(given: observed), hardware: hardware)
    updateRules()
    device = Device(id: id, hardware: hardware, settings: settings, observed: observed)
    announcement = Event(.deviceAdded, time: now, device: id, info: device)
    // Under the new settings a finger that was only resting may count as pressing.
    interrupt(.reloaded, at: time, to: &outbox)
  }

  package func claimPress(at time: Microseconds, to outbox: inout Outbox) {
    now = max(now, time)
    detector.claim(at: now, to: &outbox)
  }

  /// Keeps the fingers that are down now from beginning a press, as when the device has just been opened.
  package func ignorePresentContacts() { detector.ignoreContacts(in: decoder.frame) }

  /// The force event that ends a touch.
  package func endOfTouch(at time: Microseconds) -> Event { event(for: Touch(), at: time) }

  private func finishFrame(at time: Microseconds, to outbox: inout Outbox) {
    // On a tie the frame goes first: it may be the one that takes a condition away.
    advance(through: time - 1, to: &outbox)
    now = max(now, time)
    decoder.finishFrame(at: now)
    if watchFrame() { learn(to: &outbox) }
    if decoder.frame.followsLoss {
      detector.resume(with: decoder.frame, to: &outbox)
    } else {
      detector.step(decoder.frame, at: now, to: &outbox)
    }
    if reportsForce { report(presentTouch, at: now, to: &outbox) }
  }

  /// Shows the frame to the gauges, before it is judged by the levels that follow. True if they may have news.
  @inline(__always)
  private func watchFrame() -> Bool {
    var hasNews = decoder.clickBounds != nil
    if let (before, at) = decoder.clickBounds, at * (hardware.pressure?.span ?? 0) > Self.lightestClick {
      clickGauge.add(before: before, at: at)
    }
    if decoder.highestLoad >= 1 && decoder.highestLoad > observed.highest {
      observed.highest = decoder.highestLoad
      hasNews = true
    }
    guard detector.rules.settings.weighsClicks else { return hasNews }
    ceilingGauge.follow(load: decoder.highestLoad, click: decoder.frame.click?.serial)
    if decoder.frame.click != nil || handGauge.isWatching {
      hasNews = handGauge.follow(decoder.frame, state: detector.state, peekLevel: detector.rules.levels.peek) || hasNews
    }
    return hasNews || ceilingGauge.plateau != observed.plateau
  }

  @inline(never)
  private func learn(to outbox: inout Outbox) {
    let before = observed
    observed.click = clickGauge.force
    observed.plateau = ceilingGauge.plateau
    observed.hand = handGauge.force
    observed.stall = handGauge.stall
    observed.sharesForce = decoder.sharedForce.isShared || before.sharesForce
    observations.latest = observed
    outbox.hasLearntHand = outbox.hasLearntHand || observed.hand != before.hand
    updateRules()
    guard let told = announcement.info?.levels else { return }
    let levels = levels
    device.levels = levels
    let change = max(
      abs(levels.begin / told.begin - 1), abs(levels.peek / told.peek - 1), abs(levels.pop / told.pop - 1))
    guard change > Self.noticeableChange || before.stall == nil && observed.stall != nil else { return }
    announcement.update(levels: levels, at: now)
    outbox.events.append(announcement)
  }

  private func updateRules() {
    detector.rules.levels = settings.levels(given: observed)
    detector.rules.swingLevel = settings.swingLevel(given: observed, hardestClick: handGauge.hardestClick)
  }

  private var presentTouch: Touch {
    let fingers = frame.fingers
    return Touch(
      force: frame.fingerForce, fingers: fingers, button: frame.click != nil,
      isRuledOut: fingers > 0 && detector.rulesOutPeek(in: frame))
  }

  private func report(_ touch: Touch, at time: Microseconds, to outbox: inout Outbox) {
    if reportsForce && touch != self.touch { outbox.events.append(event(for: touch, at: time)) }
    self.touch = touch
  }

  private func event(for touch: Touch, at time: Microseconds) -> Event {
    let force = detector.rules.settings.sensing == .nothing ? nil : touch.force
    return Event(
      .force, time: time, device: id, force: force, button: touch.button, fingers: touch.fingers,
      isRuledOut: touch.isRuledOut)
  }
}
