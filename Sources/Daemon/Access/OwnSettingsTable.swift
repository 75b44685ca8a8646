import Glibc
import PeekPopConfiguration

/// The settings that users have handed over, for as long as the daemon runs.
struct OwnSettingsTable {
  static let limit = 64

  /// The oldest first.
  private var entries: [(user: uid_t, settings: OwnSettings)] = []

  subscript(user: uid_t) -> OwnSettings? { entries.first { $0.user == user }?.settings }

  /// When the table is full, only someone whose settings count now may push out another's. So no number of accounts
  /// takes anything from those who came before, or from the one at the machine.
  ///
  /// - Parameter settings: Nil forgets the user.
  /// - Returns: False if there is no room.
  mutating func set(_ settings: OwnSettings?, for user: uid_t, isActive: (uid_t) -> Bool) -> Bool {
    entries.removeAll { $0.user == user }
    guard let settings else { return true }
    if entries.count == Self.limit {
      guard isActive(user), let oldest = entries.firstIndex(where: { !isActive($0.user) }) else { return false }
      entries.remove(at: oldest)
    }
    entries.append((user, settings))
    return true
  }
}
