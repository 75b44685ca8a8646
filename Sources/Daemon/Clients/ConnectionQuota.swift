import Glibc
import PeekPopSystem

/// Counts connections by user, and decides who gets one when they are scarce.
struct ConnectionQuota {
  static let limitForOneUser = 512
  static let limitInAll = 4096
  /// Descriptors kept for devices, logind and files, however many clients there are.
  private static let reserve = 96

  enum Verdict: Equatable {
    case admit
    case admitAndEvict(connection: Int)
    case refuse(limit: Int)
  }

  private let limit: Int
  /// Each user's connections, oldest first.
  private var connections: [uid_t: [(id: Int, peer: Peer)]] = [:]
  private var count = 0

  init(fileLimit: Int) { limit = min(Self.limitInAll, max(fileLimit - Self.reserve, fileLimit / 4)) }

  func held(by user: uid_t) -> Int { connections[user]?.count ?? 0 }

  /// When all are taken, the user of the lowest rank who holds the most gives up their newest: always to someone of a
  /// higher rank, to someone of the same rank who holds fewer, and never to someone of a lower rank.
  func verdict(for peer: Peer, under policy: AccessPolicy) -> Verdict {
    let held = held(by: peer.user)
    if held >= Self.limitForOneUser { return .refuse(limit: Self.limitForOneUser) }
    if count < limit { return .admit }
    var verdict = Verdict.refuse(limit: limit)
    // Taking from someone who holds just one more would only swap the two.
    var weakest = (rank: policy.rank(of: peer), held: held + 1)
    for list in connections.values {
      guard let newest = list.last else { continue }
      let rank = policy.rank(of: newest.peer)
      guard rank < weakest.rank || (rank == weakest.rank && list.count > weakest.held) else { continue }
      weakest = (rank, list.count)
      verdict = .admitAndEvict(connection: newest.id)
    }
    return verdict
  }

  mutating func add(_ connection: Int, of peer: Peer) {
    connections[peer.user, default: []].append((connection, peer))
    count += 1
  }

  mutating func remove(_ connection: Int, of user: uid_t) {
    guard let index = connections[user]?.lastIndex(where: { $0.id == connection }) else { return }
    connections[user]?.remove(at: index)
    if held(by: user) == 0 { connections[user] = nil }
    count -= 1
  }
}
