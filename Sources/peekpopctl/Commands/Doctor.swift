import PeekPopClient
import PeekPopCommandLine
import PeekPopProtocol
import PeekPopReports
import PeekPopSystem
import PeekPopText

extension Command {
  static let doctor = Command(
    "doctor", summary: "Find out why peek does not work, and name the command that mends it",
    options: [.init("config", value: "FILE", help: "Check this file in place of the installed configuration")]
  ) { arguments in
    let check = arguments.value("config").map { ConfigurationCheck(of: [$0]) } ?? .installed
    let daemon = askDaemon()
    var findings = Finding.about(
      configuration: check.faults, warnings: check.warnings, isDaemonRunning: daemon.isRunning)
    findings += daemon.findings
    findings += desktopFindings()
    for finding in findings {
      try output(finding.severity.rawValue.padded(to: 9) + finding.text.printable)
      if let remedy = finding.remedy { try output("         -> " + remedy.printable) }
    }
    if findings.contains(where: { $0.severity == .problem }) { throw Failure() }
  }
}

private func askDaemon() -> (findings: [Finding], isRunning: Bool) {
  do {
    let daemon = try DaemonConnection()
    let status = try daemon.status()
    let survey = try daemon.devices()
    return (Finding.about(status) + Finding.about(survey) + Finding.aboutTicks(survey), true)
  } catch {
    if error.isTooManyConnections { return ([.busyDaemon], true) }
    guard case .unreachable = error else { return ([.silentDaemon], false) }
    return ([.noDaemon(because: "\(error)", isUsualSocket: environment("PEEKPOP_SOCKET") == nil)], false)
  }
}
