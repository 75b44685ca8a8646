import PeekPopClient
import PeekPopGLib
import PeekPopPreferences
import PeekPopProtocol
import PeekPopSystem
import PeekPopText

/// Hands the user's `peekpop.conf` to the daemon when it is saved, and to each daemon that starts. It never waits.
package final class OwnSettingsSync {
  private let watcher: PathWatcher
  private let log: Log
  private let notify: (String) -> Void
  /// The file as it was last accepted, for a daemon that starts while the file is bad.
  private var accepted: OwnSettingsOffer?
  private var call: Registration?
  private var complaint: String?

  /// Nil without a home.
  package init?(log: Log, notify: @escaping (String) -> Void) throws(SystemError) {
    guard let path = OwnSettingsFile.path else { return nil }
    watcher = try PathWatcher(paths: [path], log: log)
    self.log = log
    self.notify = notify
    watcher.onChange = { [unowned self] in deliver() }
    watcher.renew()
  }

  package func follow(_ event: Event) {
    // What was refused may pass once the devices or the system's settings have changed.
    let mayPass = complaint != nil && (event.type == .deviceAdded || event.type == .deviceRemoved) && call == nil
    if event.type == .ready || mayPass { deliver() }
  }

  package func deliver() {
    watcher.renew()
    do {
      let settings = try OwnSettingsFile().settings()
      send(settings.offer()) { [unowned self] outcome in
        switch outcome {
        case .success(let receipt):
          accepted = settings.offer()
          complaint = nil
          if receipt.isNew { log(.info, "handed over the own settings in \(settings.file.printable)") }
        case .failure(let error) where !settings.isEmpty:
          fallBack(because: error.faults ?? "\(settings.file.printable): \(error)")
        case .failure: break
        }
      }
    } catch {
      fallBack(because: "\(error)")
    }
  }

  private func fallBack(because cause: String) {
    if cause != complaint {
      log(.error, "\(cause)\nthe old settings stay")
      notify(cause)
    }
    complaint = cause
    if let accepted { send(accepted) { _ in } }
  }

  /// Without a daemon nothing happens, as the next one's `ready` brings another delivery.
  private func send(_ offer: OwnSettingsOffer, then done: @escaping (Result<OwnSettingsReceipt, ClientError>) -> Void) {
    call = nil
    guard let daemon = try? DaemonConnection(), (try? daemon.send("SetOwnSettings", offer.json)) != nil else { return }
    call = .whenReadable(daemon.descriptor.raw) { [unowned self] in
      do throws(ClientError) {
        guard let reply = try daemon.availableReply() else { return }
        call = nil
        done(.success(OwnSettingsReceipt(json: reply)))
      } catch {
        call = nil
        if case .refused = error { done(.failure(error)) }
      }
    }
  }
}
