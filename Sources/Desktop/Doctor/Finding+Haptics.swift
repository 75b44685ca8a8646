import PeekPopHaptics
import PeekPopPreferences
import PeekPopProtocol
import PeekPopText

extension DeviceReport {
  package var hasActuator: Bool { takesEffects || PadKind.exists(forHardwareID: device.hardwareID) }

  /// Why the device does not tick, or nil if it does or is a recording.
  package var tickObstacle: String? {
    guard device.ticks == false else { return nil }
    // The daemon would blame the missing service, which starts only for a supported pad.
    guard hasActuator else { return "it is not a pad that peekpop can tick" }
    return whyNoTicks ?? "the daemon gives no reason"
  }

  /// For a row of `peekpopctl devices`. Nil for a recording.
  package var ticksInWords: String? { device.ticks == true ? "yes" : tickObstacle.map { "no: \($0)" } }
}

extension Finding {
  /// Peek works without ticks, so none of these is a problem.
  static func aboutTicks(_ survey: DeviceSurvey) -> [Finding] {
    survey.devices.compactMap { report in
      let name = report.device.name
      if report.device.ticks == true { return Finding(.ok, "\(name) ticks at the peek and at the pop.") }
      guard report.device.kind == .touchpad, report.device.enabled, let obstacle = report.tickObstacle else {
        return nil
      }
      return Finding(.note, "\(name) does not tick: \(obstacle).", remedy: remedyForNoTicks(report))
    }.map(\.withoutBanner)
  }

  private static func remedyForNoTicks(_ report: DeviceReport) -> String? {
    guard report.hasActuator else { return nil }
    if let setting = report.setting("haptics"), setting.value == "off" {
      if let own = OwnSettingsFile.path, setting.origin.hasPrefix(own.printable + ":") {
        return "peekpop-settings   # or set haptics = medium in place of \(setting.origin)"
      }
      return "sudo systemctl reload peekpopd   # after setting haptics = medium in place of \(setting.origin)"
    }
    if report.takesEffects {
      return "sudo udevadm trigger --action=change --settle \((report.node ?? "").shellWord)"
        + " && sudo systemctl restart peekpop-haptics-effects"
    }
    return "sudo udevadm trigger --action=change --subsystem-match=hidraw --settle"
      + " && sudo systemctl restart peekpop-haptics"
  }
}
