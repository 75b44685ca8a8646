import PeekPopProtocol
import PeekPopSystem

/// Gives each pad the hand of its seat's user, and keeps what it has learnt of that.
extension Daemon {
  /// After a change of user or of devices.
  func assignHands() {
    for entry in devices.entries {
      // What a pad learns at an empty seat is nobody's. A recording is of whoever plays it.
      let key = (entry.node == nil ? policy.user(of: entry.seat) : policy.sessions[entry.seat]?.user).map(entry.handKey)
      guard key != entry.hand else { continue }
      let before = input.perform { [force = key.flatMap { hands[$0] }] in
        $0.table.adopt(hand: force, onChannel: entry.number)
      }
      if let earlier = entry.hand { hands[earlier] = before ?? hands[earlier] }
      devices.note(hand: key, on: entry.number)
    }
  }

  func keepHands() {
    for entry in devices.entries {
      if let key = entry.hand, let force = entry.observations.latest.hand { hands[key] = max(force, hands[key] ?? 0) }
    }
  }

  func forgetHand(on device: String, for peer: Peer) throws(VarlinkError) {
    guard let entry = devices.entries.first(where: { $0.id.hasSameBytes(as: device) }) else {
      throw .invalidParameter("device")
    }
    if let refusal = policy.refusal(of: peer, on: entry.seat) { throw .notAllowed(refusal) }
    guard entry.hand?.user == peer.user || policy.isAdministrator(peer) else {
      throw .notAllowed("what this pad has learned is another user's")
    }
    if let key = entry.hand { hands[key] = nil }
    for alike in devices.entries where alike.hand == entry.hand {
      input.perform { $0.table.adopt(hand: nil, onChannel: alike.number) }
    }
  }
}
