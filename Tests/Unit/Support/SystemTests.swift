import Testing

@testable import PeekPopSystem

struct SystemTests {
  @Test func aFloodIsCutOffAndThenCounted() {
    var limit = RateLimit()
    #expect((0..<25).compactMap { limit.admit(at: $0) }.count == 20)
    #expect([limit.admit(at: 30_000_000), limit.admit(at: 30_000_001)] == [5, 0])
  }

  @Test func alarmsRingInOrderUnlessTheyAreDropped() throws {
    let loop = try EventLoop()
    var rung: [String] = []
    var kept: [EventLoop.Registration] = []
    _ = loop.after(0) { rung.append("dropped") }
    kept.append(
      loop.after(0) {
        rung.append("first")
        kept.append(loop.after(1000) { loop.stop() })
      })
    loop.run()
    #expect(rung == ["first"] && kept.count == 2)
  }

  @Test func aNameCannotSteerATerminal() { #expect("a\u{1b}[2J\nb".printable == "a [2J b") }
}
