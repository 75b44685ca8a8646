import Glibc
import PeekPopConfiguration
import PeekPopText

extension AccessPolicy {
  /// Takes the `[daemon]` section, and returns a warning for each name that is no account.
  mutating func adopt(_ configuration: Configuration) -> [Fault] {
    var warnings: [Fault] = []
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
    offersForce = configuration.forceStream
    return warnings
  }
}
