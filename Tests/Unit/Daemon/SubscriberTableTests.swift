import PeekPopProtocol
import PeekPopSystem
import Testing

@testable import PeekPopDaemon

/// From raw events to the bytes on each socket, without the thread.
final class SubscriberTableTests {
  private static let pad = Ticker.Pad(node: "/dev/input/event5", strength: .firm)

  private let broadcaster = Broadcaster()
  private let table: SubscriberTable
  private let channel: Channel
  private let active = TestClient(1, user: 1000)
  private let other = TestClient(2, user: 1001)
  private let service = TestClient(3, user: 901, topic: .ticks)
  private var finger = Finger()

  init() throws {
    table = SubscriberTable(policy: .seat(of: 1000), broadcaster: broadcaster)
    channel = try .pad()
    channel.ticker.pad = Self.pad
    table.add(channel)
    for client in [active, other, service] { table.add(client.subscriber) }
    broadcaster.hapticsServices = [(service.subscriber, [Self.pad.node])]
    #expect(try [active.steps(), other.steps()] == [["ready", "device_added"], ["ready", "device_added"]])
  }

  private func press(to pressures: Int32...) {
    for pressure in pressures {
      for event in finger.press(to: pressure) { broadcaster.feed(event, to: channel) }
    }
  }

  @Test func theActiveUserGetsThePressAndTheServiceOnlyItsTicks() throws {
    press(to: 190, 250, 0)
    #expect(try active.steps() == ["begin", "peek", "pop", "end:released"])
    #expect(try other.messages().isEmpty)
    let messages = try service.messages()
    #expect(messages.map { $0["tick"]["pulse"].string } == ["peek", "pop"])
    for message in messages {
      let tick = try #require(Tick(json: message["tick"]))
      let whole: JSONValue = [
        "node": "/dev/input/event5", "pulse": tick.pulse.rawValue, "strength": "firm", "time_usec": tick.time,
      ]
      #expect(message == ["tick": whole])
    }
  }

  @Test func aClickMakesNoTick() throws {
    press(to: 130, 0)
    #expect(try active.steps() == ["begin", "end:released"] && service.steps().isEmpty)
  }

  @Test func aSwitchEndsThePressAndNobodyGetsItsRest() throws {
    press(to: 190)
    table.enforce(.seat(of: 1001))
    press(to: 250, 0, 190, 0)
    #expect(try active.steps() == ["begin", "peek", "end:session_changed"])
    #expect(try other.steps() == ["begin", "peek", "end:released"])
    #expect(try service.steps() == ["peek", "peek"])
  }

  @Test(arguments: [AccessPolicy.seat(of: 1000, isLocked: true), .seat(of: 1000, isLocked: nil), .init(ownUser: 900)])
  func nothingTicksWithoutAnUnlockedUserEvenForRoot(policy: AccessPolicy) throws {
    table.enforce(policy)
    press(to: 190)
    #expect(table.play(.detent, during: 1, for: Peer(user: 0, groups: [])) == 1)
    table.play(.pop, onChannel: 1)
    #expect(try service.steps().isEmpty && active.steps().isEmpty)
  }

  @Test func aStepTicksOnceWhoeverAsksFirst() throws {
    press(to: 190)
    for pulse in [Pulse.peek, .detent, .detent, .pop, .pop] {
      #expect(table.play(pulse, during: 1, for: active.subscriber.peer) == 1)
    }
    press(to: 250, 0)
    #expect(try service.steps() == ["peek", "detent", "detent", "pop"])
  }

  @Test func onlySomeoneWhoGetsALivePressCanTickOrSilenceIt() throws {
    press(to: 130)
    #expect(table.play(.detent, during: 1, for: other.subscriber.peer) == nil)
    #expect(!table.claim(press: 1, silent: true, for: other.subscriber.peer))
    press(to: 190, 0)
    #expect(table.play(.detent, during: 1, for: active.subscriber.peer) == nil)
    #expect(try service.steps() == ["peek"])
  }

  @Test func aSilentClaimLeavesTheTicksOfThatPressToTheApp() throws {
    press(to: 130)
    #expect(table.claim(press: 1, silent: true, for: active.subscriber.peer))
    press(to: 190, 250)
    #expect(table.play(.pop, during: 1, for: active.subscriber.peer) == 1)
    press(to: 0, 190)
    #expect(try service.steps() == ["pop", "peek"])
  }

  @Test func aDeviceIsAnnouncedAgainOnlyWhenItsTickingChanges() throws {
    press(to: 130)
    for pads in [[1: Self.pad], [:], [:], [1: Self.pad]] { table.reconfigure(pads: pads) }
    #expect(try other.messages().map { $0["event"]["info"]["ticks"].bool } == [false, true])
    #expect(try active.steps() == ["begin", "device_added", "device_added"])
  }

  @Test func aServiceThatStopsReadingLosesTicksButNotItsConnection() throws {
    for _ in 0..<5000 { table.play(.detent, onChannel: 1) }
    #expect(service.subscriber.state == .behind)
    press(to: 190)
    #expect(try active.steps() == ["begin", "peek"])
  }
}
