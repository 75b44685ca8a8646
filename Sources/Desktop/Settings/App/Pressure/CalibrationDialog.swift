import CAdwaita
import PeekPopCalibration
import PeekPopClient
import PeekPopGLib
import PeekPopGTK
import PeekPopProtocol
import PeekPopSettingsModel
import PeekPopSystem

/// Leads through the steps of `GuidedPractice`, and offers its result. It lives until its window closes.
final class CalibrationDialog {
  private let parts = Interface(PackageResources.calibration_ui)
  private let meter: Meter
  private let report: DeviceReport
  private let save: (_ section: String) -> Void
  /// Nil once there is a result.
  private var practice: GuidedPractice?
  private var improvement: String?

  var widget: Widget { parts["dialog"] }

  init(for report: DeviceReport, daemon: DaemonLink, save: @escaping (_ section: String) -> Void) {
    self.report = report
    self.save = save
    meter = Meter(parts["meter"])
    // Marks would make the hand aim at them.
    meter.mark(nil, fullScale: report.device.levels.map(report.fullScale) ?? 1)
    daemon.calibration = { [self] in follow($0) }
    widget.on("unmap") { _ in daemon.calibration = nil }
    parts["next"].on("clicked") { [weak self] _ in self?.goOn() }
    fillPlayground()
    attempt { practice = try GuidedPractice(on: report) }
  }

  /// A hand is at its usual weight only when it aims at something. There are more rows than fit, for scrolling.
  private func fillPlayground() {
    for row in 0..<12 {
      let line: Widget = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12)
      let button: Widget = gtk_toggle_button_new_with_label(localized("Click"))
      let slider: Widget = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 10, 0.1)
      gtk_range_set_value(slider.cast(), Double(row * 7 % 10))
      slider.set("hexpand", true)
      slider.setName(localized("Drag"))
      for toy in row.isMultiple(of: 2) ? [button, slider] : [slider, button] {
        // Enter is for the next step.
        toy.set("focusable", false)
        gtk_box_append(line.cast(), toy)
      }
      gtk_box_append(parts["toys"].cast(), line)
    }
  }

  private func follow(_ update: Subscription.Update) {
    guard practice != nil else { return }
    attempt {
      if case .disconnected = update { throw CalibrationError.deviceGone }
      if case .event(let event) = update { try practice?.add(event) }
    }
  }

  private func goOn() {
    guard var finished = practice else {
      if let improvement { save(improvement) }
      return gtk_window_close(widget.cast())
    }
    finished.finishStep()
    practice = finished.step == nil ? nil : finished
    guard practice == nil else { return showStep() }
    parts["next"].set("sensitive", false)
    BackgroundTask.start(in: Lane.daemon) { [finished] in
      try finished.checkRange(in: DaemonConnection().devices().devices.first { $0.device.id == finished.device.id })
      return try finished.proposal()
    } then: { [self] result in
      attempt { showResult(try result.get()) }
    }
  }

  private func attempt(_ work: () throws -> Void) {
    do {
      try work()
      showStep()
    } catch {
      practice = nil
      conclude(localized("Calibration Failed"), (error as? CalibrationError)?.explanation ?? "\(error)")
    }
  }

  private func showStep() {
    guard let practice, let step = practice.step, let index = Practice.Step.allCases.firstIndex(of: step) else {
      return
    }
    parts["progress"].show(localized("Step %s of %s", "\(index + 1)", "\(Practice.Step.allCases.count)"))
    parts["heading"].show(step.title)
    parts["text"].show(step.instructions)
    parts["tally"].show(step.tally(practice.count))
    parts["playground"].set("visible", step == .ordinary)
    meter.show(force: practice.force)
    guard parts["next"].flag("sensitive") != practice.canGoOn else { return }
    parts["next"].set("sensitive", practice.canGoOn)
    // Else the focus would stay on Cancel, and Enter would throw the practice away.
    gtk_widget_grab_focus(parts[practice.canGoOn ? "next" : "text"])
  }

  private func showResult(_ proposal: Proposal) {
    improvement = proposal.verdict == .improvement ? proposal.section : nil
    conclude(proposal.verdict.title, proposal.verdict.explanation)
    guard let proposed = proposal.proposed, improvement != nil else { return }
    let columns = [
      [""] + Score.titles, [localized("Now")] + proposal.present.cells, [localized("New")] + proposed.cells,
    ]
    for (column, cells) in columns.enumerated() {
      for (row, text) in cells.enumerated() {
        let label: Widget = gtk_label_new(text)
        gtk_label_set_xalign(label.opaque, column == 0 ? 0 : 1)
        label.set("wrap", column == 0)
        label.set("hexpand", column == 0)
        label.set(style: "heading", row == 0)
        label.set(style: "dim-label", column == 1)
        gtk_grid_attach(parts["scores"].cast(), label, Int32(column), Int32(row), 1, 1)
      }
    }
    parts["scores"].set("visible", true)
  }

  private func conclude(_ heading: String, _ text: String) {
    parts["progress"].show("")
    parts["heading"].show(heading)
    parts["text"].show(text)
    parts["practice"].set("visible", false)
    parts["cancel"].set("visible", improvement != nil)
    parts["next"].show(improvement == nil ? localized("_Close") : localized("_Save"))
    parts["next"].set("sensitive", true)
    gtk_widget_grab_focus(parts["next"])
  }
}
