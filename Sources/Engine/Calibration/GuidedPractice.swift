import PeekPopConfiguration
import PeekPopDetection
import PeekPopProtocol
import PeekPopText

/// A calibration that someone is led through, a step at a time, over the daemon's force stream.
package struct GuidedPractice {
  /// With the latest levels: those that follow the pad's click move as that is measured.
  package private(set) var device: Device
  /// Nil once all are done.
  package private(set) var step: Practice.Step? = .ordinary
  package private(set) var force = 0.0

  private let standIn: StandIn
  private let configuration: INIFile
  private let settings: Settings
  private var practice: Practice
  private var meter: AttemptMeter
  private var input: [InputEvent] = []

  package init(on report: DeviceReport) throws {
    guard let standIn = StandIn(for: report) else { throw CalibrationError.noPressure }
    self.standIn = standIn
    device = report.device
    configuration = report.configuration
    settings = Resolution(for: standIn.hardware, in: try Configuration([configuration])).settings
    practice = Practice(on: standIn.hardware)
    meter = AttemptMeter(for: standIn.hardware, settings: settings)
    try checkRange(in: report)
  }

  package var hardware: TouchHardware { standIn.hardware }
  /// The touches of ordinary use, or the presses of a later step.
  package var count: Int { step == .ordinary ? meter.touches : meter.attempts.count }
  /// Hard presses may be left out.
  package var canGoOn: Bool { step == .hard || count > 0 }

  /// Takes any of the daemon's events.
  package mutating func add(_ event: Event) throws(CalibrationError) {
    guard event.device == device.id, step != nil else { return }
    guard event.type != .deviceRemoved else { throw .deviceGone }
    device = event.info ?? device
    if event.type == .force { force = event.force ?? 0 }
    meter.add(event)
    input += standIn.input(for: event)
  }

  package mutating func finishStep() {
    guard let finished = step else { return }
    practice.add(input, to: finished)
    input = []
    meter = AttemptMeter(for: standIn.hardware, settings: settings)
    step = Practice.Step.allCases.drop { $0 != finished }.dropFirst().first
  }

  /// Force events stop at the end of the declared range, so only the daemon's report tells when the pressure does not.
  package func checkRange(in report: DeviceReport?) throws(CalibrationError) {
    if settings.isRelative && report?.pressureBeyondRange != nil { throw .rangeTooSmall }
  }

  package func proposal() throws -> Proposal { try Proposal(from: practice, files: [configuration]) }
}
