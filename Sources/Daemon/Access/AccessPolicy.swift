import Glibc
import PeekPopSystem

/// Who gets the presses of which seat.
struct AccessPolicy: Equatable, Sendable {
  /// Who keeps a connection when there are too few for everyone.
  enum Rank: Comparable {
    case stranger, entitled, administrator
  }

  let ownUser: uid_t
  var accounts = Accounts()
  var offersForce = true
  var sessions: [String: ActiveSession] = [:]

  func isAdministrator(_ peer: Peer) -> Bool { peer.user == 0 || peer.user == ownUser }

  func mayServeTicks(_ peer: Peer) -> Bool { isAdministrator(peer) || peer.user == accounts.hapticsUser }

  /// Whether the seat has an active user whose screen is not locked.
  func isInUse(_ seat: String) -> Bool { sessions[seat]?.isLocked == false }

  /// Whose own settings count on a seat. Without logind, a daemon that someone runs by hand follows theirs.
  func user(of seat: String) -> uid_t { sessions[seat]?.user ?? ownUser }

  func allows(_ peer: Peer, on seat: String) -> Bool {
    isAlwaysAllowed(peer) || (isInUse(seat) && sessions[seat]?.user == peer.user)
  }

  /// A seat's active user is entitled even while locked, so that their programs are still connected afterwards.
  func rank(of peer: Peer) -> Rank {
    if isAdministrator(peer) { return .administrator }
    let isActive = sessions.values.contains { $0.user == peer.user }
    return isActive || isAlwaysAllowed(peer) || mayServeTicks(peer) ? .entitled : .stranger
  }

  /// Nil if the peer gets presses.
  func refusal(of peer: Peer, on seat: String) -> String? {
    guard !allows(peer, on: seat) else { return nil }
    guard let session = sessions[seat] else { return "logind names no active user on \(seat)" }
    guard session.user == peer.user else { return "you are not the active user of \(seat)" }
    return session.isLocked == nil ? "logind does not say whether your session is locked" : "your session is locked"
  }

  private func isAlwaysAllowed(_ peer: Peer) -> Bool {
    isAdministrator(peer) || accounts.allowedUsers.contains(peer.user)
      || (!accounts.allowedGroups.isEmpty && peer.groups.contains(where: accounts.allowedGroups.contains))
  }
}
