import PeekPopBindings
import PeekPopClient
import PeekPopPreferences
import PeekPopProtocol
import PeekPopSystem
import PeekPopText

/// Checks the whole chain from the configuration to the desktop. It may wait some seconds for the daemon or the shell.
package func diagnose(_ check: ConfigurationCheck) -> [Finding] {
  let daemon = askDaemon()
  let bindings = try? AgentConfiguration.path().map(AgentConfiguration.load)
  return Finding.about(configuration: check.faults, warnings: check.warnings, isDaemonRunning: daemon.isRunning)
    + daemon.findings + desktopFindings() + Finding.aboutDictionaries(areNeeded: bindings?.showsCards == true)
}

private func askDaemon() -> (findings: [Finding], isRunning: Bool) {
  do {
    let daemon = try DaemonConnection()
    let status = try daemon.status()
    let survey = try daemon.devices()
    let devices = Finding.about(survey) + Finding.aboutHands(survey) + Finding.aboutTicks(survey)
    return (Finding.about(status) + ownSettingsFindings(from: daemon) + devices, true)
  } catch {
    if error.isTooManyConnections { return ([.busyDaemon], true) }
    guard case .unreachable = error else { return ([.silentDaemon], false) }
    return ([.noDaemon(because: "\(error)", isUsualSocket: environment("PEEKPOP_SOCKET") == nil)], false)
  }
}

/// A file that does not load has findings of its own.
private func ownSettingsFindings(from daemon: DaemonConnection) -> [Finding] {
  guard let settings = try? OwnSettingsFile().settings(), !settings.isEmpty else { return [] }
  do {
    guard try daemon.hand(over: settings.offer(isDryRun: true)).isNew else {
      return [Finding(.ok, "The daemon has your own settings.")]
    }
    return [Finding(.note, localized("The daemon has not been handed your own settings."), remedy: "peekpopctl apply")]
  } catch {
    guard let faults = error.faults else {
      return [Finding(.note, localized("Your own settings have no effect: %s.", "\(error)"))]
    }
    return faults.split(separator: "\n").map {
      .inFile(settings.file, .problem, localized("Your own settings are refused: %s", String($0)))
    }
  }
}
