import PeekPopClient
import PeekPopConfiguration
import PeekPopGLib
import PeekPopPreferences
import PeekPopProtocol
import PeekPopSystem

/// When presses keep stalling short of the peek, asks whether to lower it. It asks once for each pad.
package final class LowerPeekOffer {
  private static let lane = "settings"

  private let bus: SessionBus
  private let log: Log
  private var known: Set<String> = []
  private var question: Registration?

  package init(bus: SessionBus, log: Log) {
    self.bus = bus
    self.log = log
  }

  /// The daemon announces a pad again when it has learnt something.
  package func follow(_ event: Event) {
    if event.type == .ready { known = [] }
    guard let id = event.device else { return }
    if event.type == .deviceRemoved { known.remove(id) }
    guard event.type == .deviceAdded, !known.insert(id).inserted, bus.current != nil else { return }
    BackgroundTask.start(in: Self.lane, { try Self.takeOffer(for: id) }, then: { [self] in ask(try? $0.get()) })
  }

  private static func takeOffer(for id: String) throws -> DeviceReport? {
    guard let report = try DaemonConnection().devices().devices.first(where: { $0.device.id == id }),
      report.lowerPeek != nil
    else { return nil }
    let mark = try UserFile(BaseFolder.state.home() + "/peekpop/offered/" + report.device.label)
    guard mark.bytes == nil else { return nil }
    try mark.save([])
    return report
  }

  private func ask(_ report: DeviceReport?) {
    guard let report, let peek = report.lowerPeek else { return }
    let notice = Notice(
      summary: localized("Peek with a lighter press?"),
      body: localized("Your presses on %s keep stopping just short of a peek.", report.device.name))
    question = bus.current.map {
      notice.ask(localized("Make It Lighter"), on: $0) { [unowned self] in
        BackgroundTask.start(in: Self.lane) {
          try OwnSettingsFile.save { $0.lower(peek: peek, for: report.device) }
        } then: { [log] in
          if case .failure(let error) = $0 { log(.error, "the peek was not lowered: \(error)") }
        }
      }
    }
  }
}
