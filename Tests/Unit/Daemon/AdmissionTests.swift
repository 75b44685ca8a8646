import PeekPopSystem
import Testing

@testable import PeekPopDaemon

struct AccessPolicyTests {
  @Test(
    arguments: [
      (0, "seat9", true), (900, "seat9", true), (901, "seat9", true), (902, "seat9", true), (1000, "seat0", true),
      (1000, "seat1", false), (1001, "seat0", false), (1001, "seat1", false), (1002, "seat2", false),
      (1000, "seat9", false),
    ] as [(UInt32, String, Bool)])
  func whoGetsPresses(user: UInt32, seat: String, isAllowed: Bool) {
    let sessions = [
      "seat0": ActiveSession(id: "1", user: 1000, isLocked: false),
      "seat1": ActiveSession(id: "2", user: 1001, isLocked: true),
      "seat2": ActiveSession(id: "3", user: 1002, isLocked: nil),
    ]
    let policy = AccessPolicy(
      ownUser: 900, accounts: Accounts(allowedUsers: [901], allowedGroups: [50]), sessions: sessions)
    let peer = Peer(user: user, groups: user == 902 ? [100, 50] : [100])
    #expect(policy.allows(peer, on: seat) == isAllowed)
    #expect((policy.refusal(of: peer, on: seat) == nil) == isAllowed)
  }
}

struct ConnectionQuotaTests {
  private let policy = AccessPolicy(
    ownUser: 900, accounts: Accounts(allowedGroups: [50], hapticsUser: 901),
    sessions: ["seat0": ActiveSession(id: "1", user: 500, isLocked: true)])
  /// It has room for 100.
  private var quota = ConnectionQuota(fileLimit: 196)
  private var owners: [Int: UInt32] = [:]
  private var lastID = 0

  @discardableResult
  private mutating func connect(_ user: UInt32, groups: [UInt32] = []) -> ConnectionQuota.Verdict {
    let peer = Peer(user: user, groups: groups)
    let verdict = quota.verdict(for: peer, under: policy)
    if case .refuse = verdict { return verdict }
    if case .admitAndEvict(let id) = verdict, let owner = owners[id] { quota.remove(id, of: owner) }
    lastID += 1
    owners[lastID] = user
    quota.add(lastID, of: peer)
    return verdict
  }

  @Test mutating func oneUserCannotTakeAll() {
    quota = ConnectionQuota(fileLimit: 1 << 20)
    for _ in 0..<512 { connect(1000) }
    #expect([connect(1000), connect(1001)] == [.refuse(limit: 512), .admit])
    quota.remove(7, of: 1000)
    #expect(connect(1000) == .admit)
  }

  @Test mutating func whenAllAreTakenTheyEndUpSharedEvenly() {
    for _ in 0..<100 { connect(1000) }
    #expect((0..<50).map { _ in connect(1001) } == (51...100).reversed().map { .admitAndEvict(connection: $0) })
    #expect([connect(1000), connect(1001)] == [.refuse(limit: 100), .refuse(limit: 100)])
  }

  @Test(arguments: [0, 500, 901] as [UInt32])
  mutating func strangersNeitherEvictNorLockOutThoseWithRights(user: UInt32) {
    for _ in 0..<4 { connect(user) }
    for stranger in 2000..<2120 as Range<UInt32> { connect(stranger) }
    #expect(quota.held(by: user) == 4)
    connect(user)
    #expect(quota.held(by: user) == 5)
  }

  @Test mutating func rootGetsInWhenEveryoneElseIsEntitled() {
    for user in 2000..<2120 as Range<UInt32> { connect(user, groups: [50]) }
    connect(0)
    #expect(quota.held(by: 0) == 1)
  }
}

struct TurnsTests {
  private var turns = Turns()

  /// Serves connections that always have more, and returns their ids in order.
  private mutating func serve(_ count: Int, cost: (Int) -> Int64 = { _ in 10 }) -> [Int] {
    (0..<count).compactMap { _ in
      guard let (id, user) = turns.next() else { return nil }
      turns.finish(id, of: user, after: cost(id), hasMore: true)
      return id
    }
  }

  @Test mutating func fiveHundredConnectionsGetNoMoreThanOne() {
    for id in 1...500 { turns.add(id, of: 1000) }
    turns.add(0, of: 1001)
    let served = serve(1000)
    #expect(served.filter { $0 != 0 } == Array(1...500))
  }

  @Test mutating func dearCallsGetFewerTurns() {
    turns.add(1, of: 1000)
    turns.add(2, of: 1001)
    #expect(serve(202) { $0 == 1 ? 1000 : 10 }.count { $0 == 1 } == 2)
  }

  @Test(arguments: [1000, 1001] as [UInt32])
  mutating func aNewcomerGoesAtOnceButHasSavedNothingUp(user: UInt32) {
    for id in 1...500 { turns.add(id, of: 1000) }
    _ = serve(2200)
    turns.add(0, of: user)
    let served = serve(100)
    #expect(served.first == 0 && served.count { $0 == 0 } <= 51)
  }

  @Test mutating func aClosedConnectionLosesItsTurn() {
    turns.add(1, of: 1000)
    turns.add(2, of: 1001)
    turns.remove(1, of: 1000)
    #expect(serve(3) == [2, 2, 2])
  }
}
