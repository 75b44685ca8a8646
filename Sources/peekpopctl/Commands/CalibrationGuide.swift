import PeekPopCalibration
import PeekPopClient
import PeekPopCommandLine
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

  /// Returns when all steps are done.
  func run(choosingFrom reports: [DeviceReport]) throws -> GuidedPractice {
    while try nextEvent()?.type != .ready {}
    var practice = try GuidedPractice(on: choose(from: reports))
    message("Calibrating \(practice.device.name.printable). Ctrl-C stops without changing anything.")
    while let step = practice.step {
      try measure(step, into: &practice)
      practice.finishStep()
      try practice.checkRange(in: connect().devices().devices.first { $0.device.id == practice.device.id })
    }
    return practice
  }

  private func choose(from reports: [DeviceReport]) throws -> DeviceReport {
    guard reports.count > 1 else { return reports[0] }
    message("Touch the device that you want to calibrate.")
    while true {
      guard let event = try nextEvent(), event.fingers ?? 0 > 0 else { continue }
      if let report = reports.first(where: { $0.device.id == event.device }) { return report }
    }
  }

  private func measure(_ step: Practice.Step, into practice: inout GuidedPractice) throws {
    message("\n" + step.instructions(clicking: practice.device.requireClick))
    while true {
      let bar = practice.device.bar(force: practice.force, width: terminal.live.barWidth(leaving: 26))
      try terminal.live.show("\(bar)  \(step == .ordinary ? "touches" : "presses"): \(practice.count)")
      if let event = try nextEvent() {
        try practice.add(event)
      } else if practice.canGoOn {
        return
      } else {
        try terminal.live.printAbove("Nothing has been measured yet.")
      }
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
