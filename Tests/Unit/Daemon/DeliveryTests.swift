import Testing

@testable import PeekPopDaemon

struct BacklogTests {
  private var backlog = Backlog()
  private var text: String { String(decoding: backlog.bytes, as: UTF8.self) }

  private mutating func add(_ message: String, _ kind: MessageKind? = nil, channel: Int = 1) {
    _ = Array(message.utf8).withUnsafeBytes { backlog.append($0, key: kind.map { .init(channel: channel, kind: $0) }) }
  }

  @Test mutating func onlyTheLatestOfEachKindAndDeviceStays() {
    add("p1 ", .progress)
    add("f1 ", .force)
    add("other ", .progress, channel: 2)
    add("p22 ", .progress)
    add("f22 ", .force)
    #expect(text == "other p22 f22 ")
  }

  @Test mutating func nothingIsMergedAcrossAMilestone() {
    add("p1 ", .progress)
    add("peek ")
    add("p2 ", .progress)
    add("p3 ", .progress)
    #expect(text == "p1 peek p3 ")
  }

  @Test mutating func aMessageThatIsPartlySentStaysWhole() {
    add("p1 ", .progress)
    add("f1 ", .force)
    backlog.removeSent(1)
    add("p2 ", .progress)
    add("f2 ", .force)
    #expect(text == "1 p2 f2 ")
  }
}

struct DeliveryFilterTests {
  private let everything = DeliveryFilter(getsPresses: true, getsForce: true)
  private let nothing = DeliveryFilter(getsPresses: false, getsForce: false)

  private func admitted(_ kinds: [MessageKind], by filter: inout DeliveryFilter) -> [MessageKind] {
    kinds.filter { filter.admits($0) }
  }

  @Test func whoeverMissedABeginGetsNothingOfThatPress() {
    var filter = everything
    #expect(admitted([.progress, .step, .end, .begin, .step, .end], by: &filter) == [.begin, .step, .end])
  }

  @Test func withoutAccessThereAreOnlyAnnouncements() {
    var filter = nothing
    #expect(
      admitted([.announcement, .estimate, .force, .begin, .step, .end, .endOfTouch], by: &filter) == [.announcement])
  }

  @Test func whoeverGainsAccessGetsNoTailOfATouch() {
    var filter = nothing
    let isOwedEnd = filter.change(to: everything, isTouched: true)
    #expect(!isOwedEnd)
    #expect(admitted([.force, .endOfTouch, .force, .endOfTouch], by: &filter) == [.force, .endOfTouch])
  }

  @Test(arguments: [[MessageKind.force], [.force, .endOfTouch], []])
  func whoeverLosesAccessIsOwedTheEndOfAnOpenTouch(before: [MessageKind]) {
    var filter = everything
    #expect(admitted(before, by: &filter) == before)
    let isOwedEnd = filter.change(to: nothing, isTouched: true)
    #expect(isOwedEnd == (before == [.force]))
    #expect(admitted([.force, .endOfTouch], by: &filter).isEmpty)
  }
}
