import PeekPopBindings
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
    let faults = arguments.value("config").map(configurationFaults) ?? installedConfigurationFaults()
    var findings = Finding.about(configuration: faults)
    do throws(ClientError) {
      let daemon = try DaemonConnection()
      findings += Finding.about(status: try daemon.call("GetStatus"))
      findings += Finding.about(DeviceSurvey(json: try daemon.call("DescribeDevices")))
    } catch .timedOut {
      findings.append(.silentDaemon)
    } catch {
      findings.append(.noDaemon(because: "\(error)", isUsualSocket: environment("PEEKPOP_SOCKET") == nil))
    }
    findings += agentFindings()
    for finding in findings {
      try output(finding.severity.rawValue.padded(to: 9) + finding.text.printable)
      if let remedy = finding.remedy { try output("         -> " + remedy.printable) }
    }
    if findings.contains(where: { $0.severity == .problem }) { throw Failure() }
  }
}

/// Someone without bindings needs no agent.
private func agentFindings() -> [Finding] {
  guard let path = AgentConfiguration.path(), let configuration = try? AgentConfiguration.load(path),
    !configuration.bindings.isEmpty, let agent = try? AgentInstance(socketPath: DaemonConnection.socketPath)
  else { return [] }
  return Finding.aboutAgent(
    isRunning: agent.process != nil, isPaused: agent.isPaused, warnings: configuration.warnings())
}
