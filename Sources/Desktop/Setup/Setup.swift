import PeekPopBindings
import PeekPopGLib
import PeekPopPointing
import PeekPopSystem

/// Switches on all that a force click needs in one user's desktop, and off again.
package struct Setup {
  package enum Outcome: Sendable {
    case changed(String)
    case unchanged(String)
    case failed(String)
  }

  /// Whether something takes effect only at the next login.
  package private(set) var needsLogin = false

  private let startup: AgentStartup
  private let report: (Outcome) -> Void
  private var record: SetupRecord

  package init(agent: AgentInstance, report: @escaping (Outcome) -> Void) throws {
    startup = AgentStartup(instance: agent)
    self.report = report
    record = try SetupRecord()
  }

  /// A step that fails keeps none of the others from being tried.
  ///
  /// - Parameter mayEnableAccessibility: Asked only if it is off, as it costs every app some time.
  package mutating func run(mayEnableAccessibility: () -> Bool) {
    report(attempt(to: "add force-click") { try addForceClick() })
    startDesktopParts()
    offerAccessibility(mayEnableAccessibility)
  }

  package mutating func startDesktopParts() {
    report(attempt(to: "enable the desktop's part") { try enablePlugin() })
    report(attempt(to: "enable the agent") { try enableAgent() })
    report(attempt(to: "start the agent") { try startAgent() })
  }

  package mutating func offerAccessibility(_ isAllowed: () -> Bool) {
    report(attempt(to: "switch accessibility on") { try enableAccessibility(if: isAllowed) })
  }

  /// True once for each user, and never for one who has run setup before.
  package func noteFirstStart() throws -> Bool {
    let mark = Files.folder(of: record.path) + "/settings-started"
    guard !Files.exists(mark) else { return false }
    try Files.save([], asUserFile: mark)
    return record.changes.isEmpty
  }

  package mutating func undo() {
    if record.changes.isEmpty { report(.unchanged("Setup has changed nothing, so there is nothing to undo.")) }
    for change in record.changes.reversed() {
      report(
        attempt(to: "undo \(change.rawValue)") {
          let text = try revert(change)
          try record.remove(change)
          return .changed(text)
        })
    }
  }

  private mutating func addForceClick() throws -> Outcome {
    let file = try BindingsFile()
    if let binding = file.bindings(of: .forceClick).first {
      return .unchanged("force-click is on, at \(binding.place).")
    }
    try file.save { try $0.set(.forceClick, isEnabled: true, among: file.bindings) }
    try record.add(.addedForceClick)
    return .changed("Added force-click to \(file.path).")
  }

  private mutating func enablePlugin() throws -> Outcome {
    guard let desktop = DesktopName.current() else {
      return .failed(
        localized("Popups need GNOME or Plasma, and this is neither. Other recipes work: see 'peekpop-agent --list'."))
    }
    let plugin = desktop.plugin
    let wasDisabled = plugin.state() == .disabled
    if wasDisabled {
      try plugin.enable()
      try record.add(desktop == .gnome ? .enabledExtension : .enabledScript)
    }
    switch plugin.state() {
    case .notInstalled: return .failed(localized("Cannot enable %s: it is not installed.", plugin.name))
    case .disabled: return .failed(localized("Cannot enable %s: the desktop keeps it off.", plugin.name))
    case .broken(let cause, let remedy):
      return .failed(
        localized("Cannot run %s: %s.", plugin.name, cause) + (remedy.map { " " + localized("Try: %s", $0) } ?? ""))
    case .needsLogin: needsLogin = true
    case .running: break
    }
    return wasDisabled ? .changed("Enabled \(plugin.name).") : .unchanged("The desktop has \(plugin.name) enabled.")
  }

  private mutating func enableAgent() throws -> Outcome {
    let isEnabled = Outcome.unchanged("The agent starts with your desktop.")
    guard startup.canUseUnit else {
      let path = try startup.autostartPath
      if Files.exists(path) { return isEnabled }
      try startup.addAutostart()
      try record.add(.addedAutostart)
      return .changed("Added \(path), since this desktop does not start the agent through systemd.")
    }
    if startup.isUnitEnabled { return isEnabled }
    try startup.setUnit(enabled: true)
    try record.add(.enabledUnit)
    return .changed("Enabled peekpop-agent.service.")
  }

  private mutating func startAgent() throws -> Outcome {
    guard Desktop.current() != nil else {
      needsLogin = true
      return .unchanged("There is no desktop here, so the agent was not started.")
    }
    let running = RunningAgent(startup.instance)
    // One that an upgrade has left running is not on the bus.
    if let running, running.hasDisplay, running.isOnOurBus != false { return .unchanged("The agent runs.") }
    if startup.canUseUnit { try startup.restartUnit() } else { try startup.startDetached() }
    if running == nil { try record.add(.startedAgent) }
    return .changed(running == nil ? "Started the agent." : "Restarted the agent in this desktop.")
  }

  private mutating func enableAccessibility(if isAllowed: () -> Bool) throws -> Outcome {
    let accessibility = try Accessibility(session: .session())
    if try accessibility.isEnabled() { return .unchanged("Accessibility is on.") }
    guard isAllowed() else { return .unchanged("Accessibility stays off, so only GTK apps tell what you press on.") }
    try accessibility.setEnabled(true)
    try record.add(.enabledAccessibility)
    return .changed("Switched accessibility on. Firefox follows at its next start.")
  }

  private func revert(_ change: SetupRecord.Change) throws -> String {
    switch change {
    case .addedForceClick:
      let file = try BindingsFile()
      let bindings = file.bindings(of: .forceClick)
      if !bindings.isEmpty { try file.remove(bindings) }
      return "Removed force-click from \(file.path)."
    case .enabledExtension, .enabledScript:
      let plugin = (change == .enabledExtension ? DesktopName.gnome : .kde).plugin
      try plugin.disable()
      return "Disabled \(plugin.name)."
    case .enabledUnit:
      try startup.setUnit(enabled: false)
      return "Disabled peekpop-agent.service."
    case .addedAutostart:
      try startup.removeAutostart()
      return "Removed \(try startup.autostartPath)."
    case .startedAgent:
      try startup.stop()
      return "Stopped the agent."
    case .enabledAccessibility:
      try Accessibility(session: .session()).setEnabled(false)
      return "Switched accessibility off."
    }
  }
}

private func attempt(to action: String, _ step: () throws -> Setup.Outcome) -> Setup.Outcome {
  do { return try step() } catch { return .failed("Cannot \(action): \(error)") }
}
