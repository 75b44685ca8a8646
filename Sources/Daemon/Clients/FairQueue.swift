/// Hands out turns so that those who wait get equal time, however long each turn takes.
///
/// Each member has an account of the time that it has used, and the lowest account goes next. A member that starts
/// waiting is raised to just under the highest that has had a turn: it goes at once, but has saved nothing up while it was idle.
struct FairQueue<Member: Hashable> {
  private struct Waiting {
    let member: Member
    let used: Int64
  }

  /// In the order of their turns.
  private var waiting: [Waiting] = []
  private var accounts: [Member: Int64] = [:]
  private var floor: Int64 = 0

  var isEmpty: Bool { waiting.isEmpty }

  /// The member must not be waiting already.
  mutating func add(_ member: Member) {
    let used = max(accounts[member] ?? 0, floor - 1)
    accounts[member] = used
    // Of equal accounts, the one that has waited longest goes first.
    let place = waiting.firstIndex { $0.used > used } ?? waiting.count
    waiting.insert(Waiting(member: member, used: used), at: place)
  }

  /// Takes out the member whose turn it is.
  mutating func next() -> Member? {
    guard !waiting.isEmpty else { return nil }
    floor = max(floor, waiting[0].used)
    return waiting.removeFirst().member
  }

  mutating func charge(_ member: Member, _ time: Int64) { accounts[member]? += max(time, 1) }

  /// Forgets a member and its account.
  mutating func remove(_ member: Member) {
    waiting.removeAll { $0.member == member }
    accounts[member] = nil
  }
}
