import Glibc

/// Counts connections by user, and decides who gets one when they are scarce.
struct Census {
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
  private var connections: [uid_t: [Int]] = [:]
  private var count = 0

  init(fileLimit: Int) { limit = min(Self.limitInAll, max(fileLimit - Self.reserve, fileLimit / 4)) }

  /// When all are taken, whoever holds the most gives up their newest, so that no user can crowd out another.
  func verdict(for user: uid_t) -> Verdict {
    let held = connections[user]?.count ?? 0
    if held >= Self.limitForOneUser { return .refuse(limit: Self.limitForOneUser) }
    if count < limit { return .admit }
    guard let most = connections.values.max(by: { $0.count < $1.count }), most.count > held + 1, let newest = most.last
    else { return .refuse(limit: limit) }
    return .admitAndEvict(connection: newest)
  }

  mutating func add(_ connection: Int, of user: uid_t) {
    connections[user, default: []].append(connection)
    count += 1
  }

  mutating func remove(_ connection: Int, of user: uid_t) {
    guard let index = connections[user]?.lastIndex(of: connection) else { return }
    connections[user]?.remove(at: index)
    if connections[user]?.isEmpty == true { connections[user] = nil }
    count -= 1
  }
}
