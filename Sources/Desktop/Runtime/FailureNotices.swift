import PeekPopBindings
import PeekPopGLib
import PeekPopSystem
import PeekPopText

/// Logs each failure of a binding, and shows the first as a notification, since nobody reads the journal.
package final class FailureNotices {
  private let bus: SessionBus
  private let log: Log
  /// The lines of the bindings whose failure has been shown.
  private var shown: Set<Int?> = []
  private var shownFault: Fault?

  init(bus: SessionBus, log: Log) {
    self.bus = bus
    self.log = log
  }

  func report(_ cause: String, of binding: Binding) {
    log(.warning, "\(binding.place): binding \(binding.name.quoted): \(cause)")
    notify(of: binding, cause)
  }

  /// - Parameter explanation: What a recipe has said. It is in the log already, as the command's own output.
  func report(_ ending: Subprocess.Ending, explanation: String?, of binding: Binding) {
    log(.warning, "\(binding.place): binding \(binding.name.quoted) \(ending)")
    notify(of: binding, explanation ?? "\(binding.command.quoted) \(ending)")
  }

  func reportOfShortcut(_ cause: String) {
    log(.warning, cause)
    show(localized("The peek failed"), cause)
  }

  /// Its next failure is news again.
  func noteSuccess(of binding: Binding) { shown.remove(binding.place.line) }

  func forget() {
    shown = []
    shownFault = nil
  }

  package func notify(of fault: Fault) {
    if fault != shownFault { show(localized("Your force click settings have a fault"), "\(fault)") }
    shownFault = fault
  }

  package func notifyOfRefusedSettings(_ causes: String) {
    show(localized("Your pressure settings were refused"), String(causes.prefix { !$0.isNewline }))
  }

  private func notify(of binding: Binding, _ cause: String) {
    guard shown.insert(binding.place.line).inserted else { return }
    show(localized("The force click %s failed", binding.name.quoted), "\(cause)\n\(binding.place)")
  }

  private func show(_ summary: String, _ body: String) {
    if let bus = bus.current { Notice(summary: summary, body: body).show(on: bus) }
  }
}
