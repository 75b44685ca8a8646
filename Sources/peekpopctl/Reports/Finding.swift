import PeekPopProtocol
import PeekPopText

/// One line of the doctor's report.
package struct Finding: Equatable {
  package enum Severity: String {
    case ok, note, problem
  }

  package let severity: Severity
  package let text: String
  /// A command.
  package let remedy: String?

  package init(_ severity: Severity, _ text: String, remedy: String? = nil) {
    self.severity = severity
    self.text = text
    self.remedy = remedy
  }

  package static let silentDaemon = Finding(
    .problem, "The daemon is there, but does not answer.", remedy: "sudo systemctl restart peekpopd")

  package static func noDaemon(because cause: String, isUsualSocket: Bool) -> Finding {
    let start = "sudo systemctl enable --now peekpopd.socket peekpopd.service"
    return Finding(.problem, "No daemon: \(cause).", remedy: isUsualSocket ? start : "unset PEEKPOP_SOCKET; " + start)
  }

  package static func about(configuration faults: [Fault]) -> [Finding] {
    if faults.isEmpty { return [Finding(.ok, "The configuration is sound.")] }
    return faults.map { fault in
      let file = fault.place.file
      let remedy = file.hasPrefix("/etc/peekpop/") ? "sudoedit \(file) && \(reload)" : "${EDITOR:-nano} \(file)"
      return Finding(.problem, "Bad configuration: \(fault)", remedy: remedy)
    }
  }

  package static func about(status: JSONValue) -> [Finding] {
    let realtime =
      status["realtime"].bool == true
      ? Finding(.ok, "Its input thread is realtime.")
      : Finding(
        .note, "Realtime was refused, so events may be late while the machine is busy.",
        remedy: "sudo systemctl edit peekpopd.service   # it needs LimitRTPRIO=10 and RestrictRealtime=no")
    let access = status["explanation"].string.map {
      Finding(
        .problem, "You get no presses: \($0).",
        remedy: "loginctl activate   # from your desktop session; or add yourself to allow-users in \(mainFile)")
    }
    let version = status["version"].string ?? ""
    return [Finding(.ok, "peekpopd \(version) is running."), realtime, access ?? Finding(.ok, "You get presses.")]
  }

  package static func aboutAgent(isRunning: Bool, isPaused: Bool, warnings: [Fault]) -> [Finding] {
    let state =
      if !isRunning {
        Finding(.note, "You have bindings, but no agent runs.", remedy: "systemctl --user enable --now peekpop-agent")
      } else if isPaused {
        Finding(.note, "The agent is paused.", remedy: "peekpop-agent --resume")
      } else {
        Finding(.ok, "The agent runs your bindings.")
      }
    return [state] + warnings.map { Finding(.note, "A binding will not work: \($0)") }
  }

  /// A device that cannot peek is a problem only if no other can.
  package static func about(_ survey: DeviceSurvey) -> [Finding] {
    if survey.devices.isEmpty && survey.unreadable.isEmpty {
      let remedy = "udevadm info --export-db | grep -E 'ID_INPUT_(TOUCH|TABLET)'   # if empty, connect one"
      return [Finding(.problem, "No device: udev knows no touchpad, touchscreen or pen.", remedy: remedy)]
    }
    let canPeek = survey.devices.contains { $0.outlook == .works || $0.outlook == .needsCalibration }
    let unreadable = survey.unreadable.map {
      Finding(
        canPeek ? .note : .problem, "No access to \($0.name): \($0.explanation).",
        remedy: "sudo udevadm trigger --action=change --settle \($0.node)")
    }
    return unreadable + survey.devices.flatMap { about($0, severity: canPeek ? .note : .problem) }
  }

  private static let mainFile = "/etc/peekpop/peekpop.conf"
  private static let reload = "sudo systemctl reload peekpopd"

  private static func about(_ report: DeviceReport, severity: Severity) -> [Finding] {
    let text = "\(report.device.name): \(report.explanation)"
    let calibrate = "sudo peekpopctl calibrate --save --device \(report.device.id)"
    let edit = "sudoedit \(mainFile) && \(reload)"
    let finding =
      switch report.outlook {
      case .works: Finding(.ok, text)
      case .needsCalibration: Finding(.note, text, remedy: calibrate)
      case .noPressure, .disabled: Finding(severity, text, remedy: calibrate)
      case .unreachable: Finding(severity, text, remedy: report.device.levels?.pop ?? 0 > 1 ? calibrate : edit)
      case .unsupported: Finding(severity, text)
      }
    return [finding] + report.warnings.map { Finding(.problem, "Bad configuration: \($0)", remedy: edit) }
  }
}
