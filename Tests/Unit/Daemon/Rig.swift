import Glibc
import PeekPopDetection
import PeekPopProtocol
import PeekPopSystem
import Testing

@testable import PeekPopDaemon

/// A subscriber on a real socket, with the test at the other end.
final class TestClient {
  let subscriber: Subscriber
  let socket: FileDescriptor
  private var framer = MessageFramer(limit: 1 << 20)

  init(_ id: Int, user: uid_t, topic: Subscriber.Topic = .presses) {
    var ends: [Int32] = [-1, -1]
    #expect(socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_NONBLOCK.rawValue), 0, &ends) == 0)
    socket = FileDescriptor(owning: ends[0])
    subscriber = Subscriber(
      id: id, socket: FileDescriptor(owning: ends[1]), peer: Peer(user: user, groups: []), topic: topic)
  }

  /// The parameters of what has arrived since the last call.
  func messages() throws -> [JSONValue] {
    var chunk = [UInt8](repeating: 0, count: 4096)
    while case .bytes(let count) = chunk.withUnsafeMutableBytes(socket.read(into:)), count > 0 {
      framer.append(chunk[..<count])
    }
    var messages: [JSONValue] = []
    while let message = try framer.next() { messages.append(try JSONValue(parsing: message)["parameters"]) }
    return messages
  }

  /// Such as "peek" or "end:released", without progress. For the haptics service, the pulses.
  func steps() throws -> [String] {
    try messages().compactMap { message in
      let event = message["event"]
      let name = event["type"].string ?? message["tick"]["pulse"].string
      return name == "progress" ? nil : event["reason"].string.map { "end:\($0)" } ?? name
    }
  }
}

extension AccessPolicy {
  static func seat(of user: uid_t, isLocked: Bool? = false) -> AccessPolicy {
    AccessPolicy(ownUser: 900, sessions: ["seat0": ActiveSession(id: "\(user)", user: user, isLocked: isLocked)])
  }
}

extension Channel {
  /// A Magic Trackpad with one finger, which peeks at a pressure of 190 and pops at 250.
  static func pad(_ number: Int = 1) throws -> Channel {
    var description = DeviceDescription()
    description.bus = 5
    description.vendor = 0x004c
    description.product = 0x0265
    let length = Axis(minimum: 0, maximum: 4000, fuzz: 0, flat: 0, resolution: 40)
    description.axes = [
      Evdev.Absolute.x: length, Evdev.Absolute.y: length,
      Evdev.Absolute.pressure: Axis(minimum: 0, maximum: 253, fuzz: 0, flat: 0, resolution: 0),
    ]
    description.codes = [
      Evdev.key: [Evdev.Key.left, Evdev.Key.touch, Evdev.Key.oneFinger], Evdev.absolute: Set(description.axes.keys),
    ]
    let hardware = try #require(TouchHardware(description))
    return Channel(number: number, hardware: hardware, settings: Settings(for: hardware), isRecording: false)
  }
}

/// Makes the frames of one finger, on a clock that is ahead of the real one.
struct Finger {
  private var time = monotonicTime() + 1_000_000_000
  private var pressure: Int32 = 0

  /// Goes evenly to a pressure, and stays for half a second. Zero lifts the finger.
  mutating func press(to target: Int32) -> [InputEvent] {
    let start = pressure
    return (1...80 as ClosedRange<Int32>).flatMap { step -> [InputEvent] in
      time += 10_000
      pressure = start + (target - start) * min(step, 30) / 30
      let keys = [Evdev.Key.touch: pressure > 0, Evdev.Key.oneFinger: pressure > 0, Evdev.Key.left: pressure > 60]
      // A second 1 would be a new click, so a key that stays down is given as repeating.
      return keys.map { InputEvent(time: time, type: Evdev.key, code: $0, value: $1 ? 2 : 0) } + [
        InputEvent(time: time, type: Evdev.absolute, code: Evdev.Absolute.pressure, value: pressure), .report(at: time),
      ]
    }
  }
}
