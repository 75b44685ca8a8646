import Glibc

/// Decides which connection is served next. Time is shared equally among users, and then among a user's connections.
struct Turns {
  private struct User {
    var connections = FairQueue<Int>()
    var isWaiting = false
  }

  private var queue = FairQueue<uid_t>()
  private var users: [uid_t: User] = [:]

  var isEmpty: Bool { queue.isEmpty }

  /// A connection that is not waiting yet has something to be served.
  mutating func add(_ connection: Int, of user: uid_t) {
    users[user, default: User()].connections.add(connection)
    enqueueIfNeeded(user)
  }

  /// Whose turn it is. Call `finish` when it is over.
  mutating func next() -> (connection: Int, user: uid_t)? {
    while let user = queue.next() {
      users[user]?.isWaiting = false
      if let connection = users[user]?.connections.next() { return (connection, user) }
    }
    return nil
  }

  mutating func finish(_ connection: Int, of user: uid_t, after time: Int64, hasMore: Bool) {
    queue.charge(user, time)
    users[user]?.connections.charge(connection, time)
    if hasMore { users[user]?.connections.add(connection) }
    enqueueIfNeeded(user)
  }

  mutating func remove(_ connection: Int, of user: uid_t) { users[user]?.connections.remove(connection) }

  /// For a user who has no connection left.
  mutating func remove(user: uid_t) {
    users[user] = nil
    queue.remove(user)
  }

  private mutating func enqueueIfNeeded(_ user: uid_t) {
    guard users[user]?.isWaiting == false, users[user]?.connections.isEmpty == false else { return }
    users[user]?.isWaiting = true
    queue.add(user)
  }
}
