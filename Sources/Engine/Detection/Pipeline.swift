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

  package let id: String
  package let hardware: TouchHardware
  package private(set) var detector: Detector
  /// Whether to produce force events. They cost a little, and most of the time nobody wants them.
  package var reportsForce = false {
    didSet { if !oldValue { touch = presentTouch } }
  }

  private var decoder: FrameDecoder
  private var touch = Touch()
  /// The time of the last frame, deadline or outside event. It never goes back.
  private var now = Microseconds.min

  package init(id: String, hardware: TouchHardware, settings: Settings) {
    self.id = id
    self.hardware = hardware
    detector = Detector(device: id, hardware: hardware, settings: settings)
    decoder = FrameDecoder(hardware)
  }

  package var settings: Settings { detector.rules.settings }
  package var device: Device { Device(id: id, hardware: hardware, settings: settings) }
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

  /// Ends the open press and the touch, and forgets what was on the device.
  package func reset(_ reason: EndReason, at time: Microseconds, to outbox: inout Outbox) {
    interrupt(reason, at: time, to: &outbox)
    report(Touch(), at: now, to: &outbox)
    detector = Detector(device: id, hardware: hardware, settings: settings)
    decoder = FrameDecoder(hardware)
  }

  package func apply(_ settings: Settings, at time: Microseconds, to outbox: inout Outbox) {
    interrupt(.reloaded, at: time, to: &outbox)
    detector.apply(settings, hardware: hardware)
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
    if decoder.frame.followsLoss {
      detector.resume(with: decoder.frame, to: &outbox)
    } else {
      detector.step(decoder.frame, at: now, to: &outbox)
    }
    if reportsForce { report(presentTouch, at: now, to: &outbox) }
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
    let force = settings.sensing == .nothing ? nil : touch.force
    return Event(
      .force, time: time, device: id, force: force, button: touch.button, fingers: touch.fingers,
      isRuledOut: touch.isRuledOut)
  }
}
