import PeekPopClient
import PeekPopControl
import PeekPopDoctor
import PeekPopGLib
import PeekPopSetup
import PeekPopSystem

/// Shows the doctor's findings, and mends what the user asks it to.
final class Checkup {
  private static var agent: AgentInstance { AgentInstance(socketPath: DaemonConnection.socketPath) }

  private let banners: BannerList
  private unowned let window: SettingsWindow
  private var pending: Registration?
  /// What the last setup could not do.
  private var failures: [Finding] = []
  private var dismissed: Set<String> = []

  init(banners: BannerList, in window: SettingsWindow) {
    self.banners = banners
    self.window = window
  }

  /// Changes come in bursts, and one check does for them all.
  func schedule() {
    pending = .after(200_000) { [unowned self] in
      BackgroundTask.start(in: Lane.desktop, { diagnose(.installed) }, then: { [self] in show((try? $0.get()) ?? []) })
    }
  }

  private func show(_ findings: [Finding]) {
    let news = (failures + findings).filter { $0.severity != .ok && $0.needsBanner && !dismissed.contains($0.text) }
    let ordered = news.filter { $0.severity == .problem } + news.filter { $0.severity == .note }
    banners.show(
      ordered.map { finding in
        Banner(finding.text, isProblem: finding.severity == .problem, button: button(for: finding)) { [self] in
          dismissed.insert(finding.text)
          show(findings)
        }
      })
  }

  private func button(for finding: Finding) -> Banner.Button? {
    switch finding.mend {
    case .setUp: (localized("Set Up"), { [self] in setUp { $0.startDesktopParts() } })
    case .addForceClick: (localized("Set Up"), setUpForceClick)
    case .enableAccessibility: (localized("Turn On…"), askAboutAccessibility)
    case .resumeAgent: (localized("Resume"), { [self] in setUp { _ in try Self.agent.resume() } })
    case .edit(let path): (localized("Open File"), { [window] in window.edit(file: path) })
    case nil: finding.remedy.map { command in (localized("Copy Command"), { [self] in copy(command) }) }
    }
  }

  private func copy(_ command: String) {
    window.copy(command)
    window.notify(localized("Copied: %s", command))
  }

  private func setUpForceClick() {
    var needsAccessibility = false
    setUp { setup in
      setup.run {
        needsAccessibility = true
        return false
      }
    } then: { [self] in
      if failures.isEmpty {
        window.notify(localized("Force click has been set up")) { [self] in setUp { try $0.undo() } }
      }
      if needsAccessibility { askAboutAccessibility() }
    }
  }

  private func askAboutAccessibility() {
    let question = Interface(PackageResources.accessibility_ui)["question"]
    question.on("response::enable") { [self] _ in setUp { $0.offerAccessibility { true } } }
    window.present(dialog: question)
  }

  private func setUp(_ work: @escaping (inout Setup) throws -> Void, then done: @escaping () -> Void = {}) {
    BackgroundTask.start(in: Lane.desktop) {
      var causes: [String] = []
      var setup = Setup(agent: Self.agent) { if case .failed(let cause) = $0 { causes.append(cause) } }
      try work(&setup)
      return causes
    } then: { [self] result in
      do { failures = try result.get().map { Finding(.problem, $0) } } catch {
        failures = [Finding(.problem, localized("Setup has failed: %s", "\(error)"))]
      }
      done()
      schedule()
    }
  }
}
