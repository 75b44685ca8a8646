import PeekPopDetection
import PeekPopProtocol

/// A click, or a touch on a device that needs none, as the detector would weigh it.
package struct Attempt: Equatable, Sendable {
  /// The most force that was kept up for a whole dwell.
  var force = 0.0
  /// How far that is above the force with which the finger landed.
  var rise = 0.0
}

/// Measures attempts from one device's force events.
package struct AttemptMeter {
  package private(set) var attempts: [Attempt] = []
  package private(set) var touches = 0

  private let device: Device
  private let dwell: Microseconds
  private let clickTime: Microseconds
  private let doubleClickTime: Microseconds
  /// `ripeAt` is when it is old enough to peek. A quick click never is, however hard.
  private var click: (start: Microseconds, ripeAt: Microseconds)?
  /// Until when a click would be the second of a double click.
  private var doubleClickEnd = Microseconds.min
  private var landing: (time: Microseconds, force: Double)?
  private var attempt: Attempt?
  /// The open attempt's forces over the last dwell. Each holds until the next.
  private var window: [(time: Microseconds, force: Double)] = []
  /// A drag or a second finger says nothing about levels.
  private var isRuledOut = false

  init(device: Device, dwell: Microseconds, clickTime: Microseconds, doubleClickTime: Microseconds) {
    self.device = device
    self.clickTime = clickTime
    self.doubleClickTime = doubleClickTime
    self.dwell = dwell
  }

  package mutating func add(_ event: Event) {
    guard event.type == .force, let force = event.force, let fingers = event.fingers else { return }
    weighWindow(until: event.time)
    let isPressing = fingers > 0 && (event.button == true || !device.requireClick)
    followClick(isDown: isPressing, at: event.time)
    isRuledOut = isPressing && (isRuledOut || event.isRuledOut)
    if isPressing && !isRuledOut {
      window.append((event.time, force))
    } else {
      window.removeAll()
      if let attempt = attempt.take() { attempts.append(attempt) }
    }
    guard fingers > 0 else {
      landing = nil
      return
    }
    if landing == nil { touches += 1 }
    let (landedAt, landingForce) = landing ?? (event.time, 0)
    landing = (landedAt, event.time - landedAt <= device.kind.settlingTime ? max(landingForce, force) : landingForce)
  }

  private mutating func followClick(isDown: Bool, at time: Microseconds) {
    if isDown {
      click = click ?? (time, time + (time <= doubleClickEnd ? doubleClickTime : clickTime))
    } else if let ended = click.take(), time - ended.start <= doubleClickTime {
      doubleClickEnd = time + doubleClickTime
    }
  }

  private mutating func weighWindow(until time: Microseconds) {
    guard let click, time >= click.ripeAt else { return }
    while window.count > 1 && window[1].time <= time - dwell { window.removeFirst() }
    guard let first = window.first, first.time <= time - dwell, let force = window.map(\.force).min() else { return }
    let best = attempt ?? Attempt()
    attempt = Attempt(force: max(best.force, force), rise: max(best.rise, force - (landing?.force ?? 0)))
  }
}

extension AttemptMeter {
  package init(for hardware: TouchHardware, settings: Settings) {
    let device = Device(id: "", hardware: hardware, settings: settings)
    self.init(
      device: device, dwell: settings.dwell, clickTime: settings.clickTime, doubleClickTime: settings.doubleClickTime)
  }
}
