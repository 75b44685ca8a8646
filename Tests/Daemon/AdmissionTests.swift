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
    let policy = AccessPolicy(ownUser: 900, allowedUsers: [901], allowedGroups: [50], sessions: sessions)
    let peer = Peer(user: user, groups: user == 902 ? [100, 50] : [100])
    #expect(policy.allows(peer, on: seat) == isAllowed)
    #expect((policy.refusal(of: peer, on: seat) == nil) == isAllowed)
  }
}

struct CensusTests {
  @Test func oneUserCannotTakeAll() {
    var census = Census(fileLimit: 1 << 20)
    for id in 0..<512 { census.add(id, of: 1000) }
    #expect([census.verdict(for: 1000), census.verdict(for: 1001)] == [.refuse(limit: 512), .admit])
    census.remove(7, of: 1000)
    #expect(census.verdict(for: 1000) == .admit)
  }

  @Test func whenAllAreTakenTheyEndUpSharedEvenly() {
    var census = Census(fileLimit: 196)
    for id in 0..<100 { census.add(id, of: 1000) }
    var evicted: [Int] = []
    while case .admitAndEvict(let id) = census.verdict(for: 1001) {
      evicted.append(id)
      census.remove(id, of: 1000)
      census.add(1000 + id, of: 1001)
    }
    #expect(evicted == (50..<100).reversed())
    #expect(census.verdict(for: 1000) == .refuse(limit: 100))
  }
}
