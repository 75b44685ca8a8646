import CAdwaita
import PeekPopBindings
import PeekPopCalibration
import PeekPopClient
import PeekPopConfiguration
import PeekPopGLib
import PeekPopGTK
import PeekPopPreferences
import PeekPopProtocol
import PeekPopSettingsModel
import PeekPopSystem
import PeekPopText

/// The first page: a panel for each device, or why there is none.
final class PressurePage {
  private let interface: Interface
  private let daemon: DaemonLink
  private unowned let window: SettingsWindow
  private let watcher: PathWatcher
  private let restrictions: BannerList
  private var panels: [DevicePanel] = []
  private var demo: DemoPlayer?
  private var state: DaemonLink.State?

  init(_ interface: Interface, daemon: DaemonLink, in window: SettingsWindow) throws(SystemError) {
    self.interface = interface
    self.daemon = daemon
    self.window = window
    restrictions = BannerList(interface["restrictions"])
    watcher = try PathWatcher(paths: OwnSettingsFile.path.map { [$0] } ?? [], log: Log(program: "peekpop-settings"))
    watcher.onChange = { [unowned self] in
      watcher.renew()
      daemon.refresh()
    }
    watcher.renew()
    daemon.onState = { [unowned self] in show($0) }
    daemon.onEvent = { [unowned self] event in for panel in panels { panel.follow(event) } }
    interface["start"].on("clicked") { [unowned self] _ in startDaemon() }
    interface["gallery"].set("visible", Files.exists(programFolder + "/peekpop-gallery"))
    interface["gallery"].on("clicked") { _ in _ = try? Subprocess([programFolder + "/peekpop-gallery"]) }
  }

  func startDemo() {
    demo = DemoPlayer(in: interface["demo"]) { [unowned self] in
      demo = nil
      show(state)
    }
    show(state)
  }

  private func show(_ state: DaemonLink.State?) {
    self.state = state
    let all = demo == nil ? state?.devices ?? [] : []
    let reports = all.filter(\.device.enabled) + all.filter { !$0.device.enabled }
    let page: UnsafeMutablePointer<AdwPreferencesPage> = interface["pressure"].cast()
    for panel in panels where !reports.contains(where: { isSame($0, panel.report) }) {
      adw_preferences_page_remove(page, panel.group.cast())
      panels.removeAll { $0 === panel }
    }
    for report in reports {
      if !panels.contains(where: { isSame($0.report, report) }) {
        panels.append(DevicePanel(report) { [unowned self] in serve($0, for: report.device.id) })
        adw_preferences_page_add(page, panels.last?.group.cast())
      }
      panels.first { isSame($0.report, report) }?
        .update(report, isEditable: state?.allowsOwnSettings == true, hasForceStream: daemon.hasForceStream)
    }
    let limits = [
      state?.allowsOwnSettings == false ? localized("The administrator does not allow users their own settings.") : nil,
      daemon.hasForceStream ? nil : localized("The administrator has turned off the force of light touches."),
    ]
    restrictions.show(reports.isEmpty ? [] : limits.compactMap { $0.map { Banner($0) } })
    showAbsence(isMissing: demo == nil && !reports.contains(where: \.sensesPressure), hasDaemon: state != nil)
    window.checkAgain()
  }

  /// Another daemon uses the same ids again.
  private func isSame(_ first: DeviceReport, _ second: DeviceReport) -> Bool {
    first.device.id == second.device.id && first.device.name == second.device.name
  }

  private func showAbsence(isMissing: Bool, hasDaemon: Bool) {
    interface["absence"].set("visible", isMissing)
    interface["start"].set("visible", !hasDaemon)
    interface["absence-title"].show(
      hasDaemon ? localized("No Device Senses Pressure") : localized("The Service Is Not Running"))
    interface["absence-advice"].show(
      hasDaemon
        ? localized("Connect a force pad, such as a Magic Trackpad.")
        : localized("Nothing reads your touchpad until peekpopd has started."))
  }

  private func serve(_ request: DevicePanel.Request, for id: String) {
    guard let report = state?.devices.first(where: { $0.device.id == id }) else { return }
    let device = report.device
    switch request {
    case .set(let key, let value):
      save {
        $0.set([(key, value)], for: device)
      } then: { [daemon] in
        if key == "haptics" { daemon.tick(on: device) }
      }
    case .removeCalibration:
      save { $0.removeCalibration(of: device) }
    case .lower(let peek):
      save { $0.lower(peek: peek, for: device) }
    case .forgetHand:
      daemon.forgetHand(on: device) { [window] in window.alert(localized("Your Hand Was Not Forgotten"), "\($0)") }
    case .calibrate:
      let dialog = CalibrationDialog(for: report, daemon: daemon) { [unowned self] section in
        save {
          $0.adopt(calibration: section, of: device)
        } then: { [window] in
          window.notify(localized("Calibration saved"))
        }
      }
      window.present(dialog: dialog.widget)
    }
  }

  private func save(_ edit: @escaping (inout INIEditor) -> Void, then done: @escaping () -> Void = {}) {
    daemon.save(edit) { [window] result in
      switch result {
      case .success(true): done()
      case .success(false): window.notify(localized("Saved, but it counts only while you are the active user"))
      case .failure(let error):
        window.alert(localized("The Change Was Not Saved"), (error as? ClientError)?.faults ?? "\(error)")
      }
    }
  }

  /// systemd has the desktop ask for a password.
  private func startDaemon() {
    let complain = { [window] in window.alert(localized("The Service Did Not Start"), $0) }
    do {
      try Subprocess(["systemctl", "start", "peekpopd.socket", "peekpopd.service"], capturing: .both)
        .whenEnded { ending, output in if !ending.isSuccess { complain(output.printableLines.trimmed) } }
    } catch {
      complain("\(error)")
    }
  }
}
