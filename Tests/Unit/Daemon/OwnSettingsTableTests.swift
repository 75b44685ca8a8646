import Glibc
import PeekPopConfiguration
import Testing

@testable import PeekPopDaemon

@Test func aFullTableOfOwnSettingsMakesRoomOnlyForAnActiveUser() throws {
  let settings = try OwnSettings(text: "[defaults]\ndwell=1s", file: "f")
  var table = OwnSettingsTable()
  func set(_ settings: OwnSettings?, for user: uid_t) -> Bool {
    table.set(settings, for: user) { [1, 500].contains($0) }
  }
  #expect((1...100).count { set(settings, for: $0) } == OwnSettingsTable.limit)
  #expect(set(settings, for: 64) && set(settings, for: 500))
  #expect([1, 2, 3, 65, 500].map { table[$0] != nil } == [true, false, true, false, true])
  #expect(set(nil, for: 3) && set(settings, for: 65))
}
