import Glibc
import PeekPopConfiguration
import PeekPopText

/// The users and groups that have rights of their own, by number.
struct Accounts: Equatable, Sendable {
  var allowedUsers: Set<uid_t> = []
  var allowedGroups: Set<gid_t> = []
  var hapticsUser: uid_t?
}

extension Accounts {
  /// Looks up the names of the `[daemon]` section, with a warning for each that is no account. This may wait for a
  /// directory server, and only one thread may do it at a time.
  init(_ configuration: Configuration, withHaptics: Bool, warnings: inout [Fault]) {
    func ids(of names: Placed<[String]>?, kind: String, lookUp: (String) -> UInt32?) -> Set<UInt32> {
      guard let names else { return [] }
      return Set(
        names.value.compactMap { name in
          let id = lookUp(name) ?? UInt32(name)
          if id == nil { warnings.append(Fault("there is no \(kind) \(name.quoted)", at: names.place)) }
          return id
        })
    }
    allowedUsers = ids(of: configuration.allowedUsers, kind: "user") { getpwnam($0)?.pointee.pw_uid }
    allowedGroups = ids(of: configuration.allowedGroups, kind: "group") { getgrnam($0)?.pointee.gr_gid }
    hapticsUser = withHaptics ? getpwnam("peekpop-haptics")?.pointee.pw_uid : nil
  }
}
