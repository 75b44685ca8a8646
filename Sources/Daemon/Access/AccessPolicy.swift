import Glibc
import PeekPopSystem

/// Who gets the presses of which seat.
struct AccessPolicy: Equatable, Sendable {
  let ownUser: uid_t
  var allowedUsers: Set<uid_t> = []
  var allowedGroups: Set<gid_t> = []
  var offersForce = true
  var sessions: [String: ActiveSession] = [:]

  func isAdministrator(_ peer: Peer) -> Bool { peer.user == 0 || peer.user == ownUser }

  func allows(_ peer: Peer, on seat: String) -> Bool {
    if isAdministrator(peer) || allowedUsers.contains(peer.user) || !allowedGroups.isDisjoint(with: peer.groups) {
      return true
    }
    return sessions[seat].map { $0.user == peer.user && $0.isLocked == false } ?? false
  }

  /// Nil if the peer gets presses.
  func refusal(of peer: Peer, on seat: String) -> String? {
    guard !allows(peer, on: seat) else { return nil }
    guard let session = sessions[seat] else { return "logind names no active user on \(seat)" }
    guard session.user == peer.user else { return "you are not the active user of \(seat)" }
    return session.isLocked == nil ? "logind does not say whether your session is locked" : "your session is locked"
  }
}
