import Glibc
import PeekPopCalibration
import PeekPopClient
import PeekPopCommandLine
import PeekPopProtocol
import PeekPopReports
import PeekPopSystem
import PeekPopText

extension Samples {
  /// Leads the user through the steps, over the daemon's force stream.
  init(guiding arguments: Arguments) throws {
    guard !arguments.has("config") else { throw UsageError("--config needs recordings") }
    let reports = try connect().devices().devices.chosen(by: arguments)
    let candidates = reports.filter { $0.device.sensing != .nothing }
    guard !candidates.isEmpty else {
      self.init(report: reports[0])
      return
    }
    guard FileDescriptor.standardInput.isTerminal && FileDescriptor.standardError.isTerminal else {
      throw Failure("calibrating needs a terminal, or recordings for --ordinary and --firm")
    }
    if let refusal = try connect().call("GetStatus")["explanation"].string {
      throw Failure("you get no force events: \(refusal)")
    }
    let guide = try CalibrationGuide()
    self.init(report: try guide.choose(from: candidates))
    message("Calibrating \(report.device.name.printable). Ctrl-C stops without changing anything.")
    for step in CalibrationStep.allCases { attempts[step] = try guide.measure(step, on: report.device, with: meter) }
  }
}

private struct CalibrationGuide {
  private let daemon: DaemonConnection
  private let live = LiveLine(terminal: .standardError)

  init() throws {
    daemon = try connect()
    try daemon.subscribe(force: true)
  }

  func choose(from reports: [DeviceReport]) throws -> DeviceReport {
    guard reports.count > 1 else { return reports[0] }
    message("Touch the device that you want to calibrate.")
    while true {
      guard let event = try next(), event.fingers ?? 0 > 0 else { continue }
      if let report = reports.first(where: { $0.device.id == event.device }) { return report }
    }
  }

  func measure(_ step: CalibrationStep, on device: Device, with meter: AttemptMeter) throws -> [Attempt] {
    var meter = meter
    var force = 0.0
    message("\n" + step.instructions(clicking: device.requireClick))
    while true {
      let count = step == .ordinary ? "touches: \(meter.touches)" : "presses: \(meter.attempts.count)"
      try live.show(device.bar(force: force, width: live.barWidth(leaving: 26)) + "  " + count)
      guard let event = try next() else {
        if step == .hard || (step == .ordinary ? meter.touches : meter.attempts.count) > 0 { return meter.attempts }
        try live.printAbove("Nothing has been measured yet.")
        continue
      }
      guard event.device == device.id else { continue }
      guard event.type != .deviceRemoved else { throw Failure("the device has gone") }
      meter.add(event)
      if event.type == .force { force = event.force ?? 0 }
    }
  }

  /// Waits for an event, or nil for the Enter key.
  private func next() throws -> Event? {
    while true {
      if let event = try daemon.availableEvent() { return event }
      var waits = [daemon.descriptor.raw, STDIN_FILENO].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
      guard poll(&waits, 2, -1) > 0, waits[0].revents == 0 else { continue }
      var line = [UInt8](repeating: 0, count: 4096)
      guard case .bytes(1...) = line.withUnsafeMutableBytes(FileDescriptor.standardInput.read(into:)) else {
        throw Failure("the terminal was closed; nothing has changed")
      }
      return nil
    }
  }
}

extension CalibrationStep {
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
