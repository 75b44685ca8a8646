import Glibc
import PeekPopConfiguration
import PeekPopProtocol
import PeekPopText

/// Each user's own settings: taking them, and putting those of a seat's user in force.
extension Daemon {
  func take(_ offer: OwnSettingsOffer, from user: uid_t) throws(VarlinkError) -> OwnSettingsReceipt {
    guard devices.configuration.allowsOwnSettings else {
      throw .notAllowed("the administrator has forbidden own settings (own-settings = no)")
    }
    let parsed: OwnSettings
    do {
      parsed = try OwnSettings(text: offer.text, file: offer.file)
      try devices.check(parsed)
    } catch {
      throw .invalidConfiguration("\(error)")
    }
    let settings = parsed.isEmpty ? nil : parsed
    var table = ownSettings
    guard table.set(settings, for: user, isActive: isActive) else {
      throw .notAllowed("the daemon already keeps the settings of \(OwnSettingsTable.limit) users")
    }
    let receipt = OwnSettingsReceipt(isNew: settings != ownSettings[user], isActive: isActive(user))
    guard !offer.isDryRun && receipt.isNew else { return receipt }
    ownSettings = table
    if receipt.isActive { applyOwnSettings() }
    return receipt
  }

  func ownSettings(on seat: String) -> OwnSettings? { ownSettings[policy.user(of: seat)] }

  /// A device whose settings stay the same keeps its open press.
  func applyOwnSettings() {
    let changed = devices.resolveAgain()
    guard !changed.isEmpty else { return }
    input.perform { [pads = devices.pads] in $0.table.reconfigure(pads: pads, settings: changed) }
  }

  private func isActive(_ user: uid_t) -> Bool {
    (["seat0"] + policy.sessions.keys + devices.entries.map(\.seat)).contains { policy.user(of: $0) == user }
  }
}
