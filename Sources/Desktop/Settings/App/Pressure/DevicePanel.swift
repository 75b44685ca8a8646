import CAdwaita
import PeekPopConfiguration
import PeekPopDetection
import PeekPopDoctor
import PeekPopGLib
import PeekPopGTK
import PeekPopPreferences
import PeekPopProtocol
import PeekPopSettingsModel
import PeekPopSystem
import PeekPopText

/// One device: the place to try a press, and below it the controls.
final class DevicePanel {
  enum Request {
    case set(key: String, value: String)
    case calibrate, removeCalibration, forgetHand
    case lower(peek: String)
  }

  private(set) var report: DeviceReport
  private let parts = Interface(PackageResources.device_ui)
  private let meter: Meter
  private let cautions: BannerList
  private let enabled: Toggle
  private let holding: Toggle
  private let sensitivity: Stops<Sensitivity>
  private let haptics: Stops<HapticStrength>
  private let ask: (Request) -> Void
  private var trial: PressTrial

  init(_ report: DeviceReport, ask: @escaping (Request) -> Void) {
    self.report = report
    self.ask = ask
    trial = PressTrial(on: report)
    meter = Meter(parts["meter"])
    cautions = BannerList(parts["cautions"])
    enabled = Toggle(parts["enabled"]) { ask(.set(key: "enabled", value: $0 ? "yes" : "no")) }
    holding = Toggle(parts["holding"]) { ask(.set(key: "hold", value: $0 ? "500ms" : "off")) }
    sensitivity = Stops(parts["sensitivity"], title: \.title) { ask(.set(key: "sensitivity", value: $0.rawValue)) }
    haptics = Stops(parts["haptics"], title: \.title) { ask(.set(key: "haptics", value: $0.rawValue)) }
    parts["calibrate"].on("clicked") { _ in ask(.calibrate) }
    parts["reset"].on("clicked") { _ in ask(.removeCalibration) }
    parts["forget"].on("clicked") { _ in ask(.forgetHand) }
    parts["group"].set("title", report.device.name.asMarkup)
  }

  var group: Widget { parts["group"] }

  func update(_ report: DeviceReport, isEditable: Bool, hasForceStream: Bool) {
    self.report = report
    trial.update(report)
    let isPressed = report.sensesPressure && !report.peeksByHolding
    let canCalibrate = report.sensesPressure && isEditable && hasForceStream
    let ownFile = OwnSettingsFile.path?.printable ?? ""
    let isOffForAll =
      !report.isSwitchedOn && report.setting("enabled")?.origin != "built in" && !report.takes("enabled", from: ownFile)

    enabled.show(report.isSwitchedOn)
    holding.show(report.peeksByHolding)
    sensitivity.show(report.sensitivity)
    haptics.show(report.haptics)
    parts["controls"].set("sensitive", isEditable && !isOffForAll)
    parts["enabled-row"].set("subtitle", isOffForAll ? localized("Turned off by the administrator").asMarkup : "")
    parts["trial"].set("visible", report.isSwitchedOn && (report.sensesPressure || report.peeksByHolding))
    parts["meter"].set("visible", isPressed)
    parts["holding-row"].set("visible", report.isSwitchedOn && (report.peeksByHolding || report.outlook != .works))
    parts["sensitivity-row"].set("visible", report.isSwitchedOn && isPressed)
    parts["haptics-row"].set("visible", report.isSwitchedOn && report.hasActuator)
    let whyStill = report.haptics == .off ? nil : report.tickObstacle
    parts["haptics-row"].set("subtitle", whyStill.map { localized("No tick: %s", $0).asMarkup } ?? "")
    parts["calibration-row"].set("visible", report.isSwitchedOn && report.sensesPressure)
    parts["calibrate"].set("sensitive", canCalibrate)
    parts["reset"].set("visible", report.takes("peek", from: ownFile))
    parts["hand-row"].set("visible", report.hand != nil)
    parts["hand-row"].set("subtitle", report.handInWords.asMarkup)
    parts["forget"].set("sensitive", report.hand?.force != nil)
    showCaution(canCalibrate: canCalibrate, isEditable: isEditable)
    showTrial()
  }

  /// For the demo, which has nothing to set.
  func hideControls() { parts["controls"].set("visible", false) }

  func follow(_ event: Event) {
    guard event.device == report.device.id else { return }
    trial.add(event)
    showTrial()
  }

  private func showCaution(canCalibrate: Bool, isEditable: Bool) {
    let button: Banner.Button? =
      switch report.outlook {
      case .needsCalibration where canCalibrate, .unreachable where canCalibrate:
        (localized("Calibrate…"), { [ask] in ask(.calibrate) })
      case .noPressure where isEditable: (localized("Turn On"), { [ask] in ask(.set(key: "hold", value: "500ms")) })
      default: nil
      }
    let offer = (isEditable ? report.lowerPeek : nil).map { peek in
      Banner(
        localized("Your presses keep stopping just short of a peek."),
        button: (localized("Make It Lighter"), { [ask] in ask(.lower(peek: peek)) }))
    }
    cautions.show([report.caution.map { Banner($0, button: button) }, offer].compactMap { $0 })
  }

  private func showTrial() {
    if let levels = trial.device.levels { meter.mark(levels, fullScale: report.fullScale(for: levels)) }
    meter.show(force: trial.force)
    parts["verdict"].show(trial.outcome?.title ?? localized("Try It Here"))
    parts["reason"].show(trial.outcome?.explanation ?? report.invitation)
    parts["trial"].set(style: "peeked", trial.outcome == .peeked)
    parts["trial"].set(style: "popped", trial.outcome == .popped)
  }
}
