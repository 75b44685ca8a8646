import PeekPopCalibration
import PeekPopClient
import PeekPopCommandLine
import PeekPopConfiguration
import PeekPopDetection
import PeekPopProtocol
import PeekPopReports
import PeekPopText

/// Leads the user through the steps, over the daemon's force stream.
struct CalibrationGuide {
  private let terminal: PracticeTerminal

  init() throws {
    guard PracticeTerminal.isAvailable else {
      throw Failure("calibrating needs a terminal, or recordings for --ordinary and --firm")
    }
    if let refusal = try connect().status().refusal { throw Failure("you get no force events: \(refusal)") }
    terminal = try PracticeTerminal(following: .pressesAndForce)
  }

  /// What the user did, and the settings that the daemon has for the device.
  func run(choosingFrom reports: [DeviceReport]) throws -> (Practice, INIFile) {
    while try nextEvent()?.type != .ready {}
    let report = try choose(from: reports)
    guard let standIn = StandIn(for: report) else { throw Failure("the device has no pressure axis") }
    let settings = Resolution(for: standIn.hardware, in: try Configuration([standIn.configuration])).settings
    try checkRange(of: report.device, settings: settings)
    message("Calibrating \(report.device.name.printable). Ctrl-C stops without changing anything.")
    var practice = Practice(on: standIn.hardware)
    for step in Practice.Step.allCases {
      let events = try measure(step, on: report.device, with: AttemptMeter(for: standIn.hardware, settings: settings))
      practice.add(events.flatMap(standIn.input), to: step)
      try checkRange(of: report.device, settings: settings)
    }
    return (practice, standIn.configuration)
  }

  /// Force events stop at the end of the declared range, so only the daemon knows when the pressure does not.
  private func checkRange(of device: Device, settings: Settings) throws {
    guard settings.isRelative else { return }
    let report = try connect().devices().devices.first { $0.device.id == device.id }
    if report?.pressureBeyondRange != nil { throw CalibrationError.rangeTooSmall }
  }

  private func choose(from reports: [DeviceReport]) throws -> DeviceReport {
    guard reports.count > 1 else { return reports[0] }
    message("Touch the device that you want to calibrate.")
    while true {
      guard let event = try nextEvent(), event.fingers ?? 0 > 0 else { continue }
      if let report = reports.first(where: { $0.device.id == event.device }) { return report }
    }
  }

  private func measure(_ step: Practice.Step, on device: Device, with meter: AttemptMeter) throws -> [Event] {
    var meter = meter
    var device = try connect().devices().devices.first { $0.device.id == device.id }?.device ?? device
    var events: [Event] = []
    message("\n" + step.instructions(clicking: device.requireClick))
    while true {
      let count = step == .ordinary ? meter.touches : meter.attempts.count
      let bar = device.bar(force: events.last?.force ?? 0, width: terminal.live.barWidth(leaving: 26))
      try terminal.live.show("\(bar)  \(step == .ordinary ? "touches" : "presses"): \(count)")
      guard let event = try nextEvent() else {
        if step == .hard || count > 0 { return events }
        try terminal.live.printAbove("Nothing has been measured yet.")
        continue
      }
      guard event.device == device.id else { continue }
      guard event.type != .deviceRemoved else { throw Failure("the device has gone") }
      // Levels that follow the pad's click move as that is measured.
      device = event.info ?? device
      meter.add(event)
      if event.type == .force { events.append(event) }
    }
  }

  /// Waits for an event, or nil for the Enter key.
  private func nextEvent() throws -> Event? {
    while true {
      switch try terminal.next() {
      case .line: return nil
      case .daemon(.event(let event)): return event
      case .daemon(.disconnected(let error)), .daemon(.forceRefused(let error)): throw error
      case .daemon, .readable: continue
      }
    }
  }
}

extension Practice.Step {
  fileprivate func instructions(clicking: Bool) -> String {
    let press = clicking ? "Click and press on" : "Touch, then press"
    return switch self {
    case .ordinary:
      "1/3  Ordinary use. For twenty seconds, point, \(clicking ? "click" : "tap"), drag and scroll as you always do.\n"
        + "     Then press Enter."
    case .firm:
      "2/3  Firm presses. \(press) as you would for a preview, hold for a second, and lift.\n"
        + "     Do that five times with one finger, then press Enter."
    case .hard:
      "3/3  Hard presses. \(press) clearly harder, as you would to open what you see.\n"
        + "     Do that five times, then press Enter."
    }
  }
}
