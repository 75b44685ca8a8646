import PeekPopDetection
import PeekPopProtocol
import PeekPopText

/// One thing that a simulated finger does.
package enum Gesture: Equatable, Sendable {
  case press(force: Double)
  case pan(dx: Double, dy: Double)
  case release
  case wait(seconds: Double)

  private static let forces = ["begin": 0.55, "peek": 0.76, "pop": 1.0]

  /// Reads a line such as `peek; pan 0 -15; wait 1; release`.
  package static func list(in line: some StringProtocol, at place: Place) throws(Fault) -> [Gesture] {
    let commands = line.prefix { $0 != "#" }.lowercased().split(separator: ";").map {
      $0.split(whereSeparator: \.isWhitespace)
    }
    return try commands.filter { !$0.isEmpty }.map { words throws(Fault) in
      let name = String(words[0])
      func numbers(_ count: Int, in range: ClosedRange<Double>, like example: String) throws(Fault) -> [Double] {
        let numbers = words.dropFirst().compactMap { Double(String($0.map { $0 == "," ? "." : $0 })) }
        guard words.count == count + 1, numbers.count(where: range.contains) == count else {
          let limits = count == 0 ? "" : ", from \(range.lowerBound.brief) to \(range.upperBound.brief)"
          throw Fault(
            "expected something like '\(example)'\(limits), not \(words.joined(separator: " ").quoted)", at: place)
        }
        return numbers
      }
      switch name {
      case "force":
        return .press(force: try numbers(1, in: 0...1, like: "force 0.8")[0])
      case "wait":
        return .wait(seconds: try numbers(1, in: 0...3600, like: "wait 0.5")[0])
      case "pan":
        let step = try numbers(2, in: -160...160, like: "pan 20 -5")
        return .pan(dx: step[0], dy: step[1])
      case "release", "begin", "peek", "pop":
        _ = try numbers(0, in: 0...0, like: name)
        return forces[name].map(Gesture.press) ?? .release
      default:
        throw Fault(
          unknown("command", name, known: ["begin", "peek", "pop", "force", "pan", "release", "wait"]), at: place)
      }
    }
  }
}

/// Makes the events of one finger on a pad that passes for a Magic Trackpad.
package struct SimulatedFinger: Sendable {
  private static let frameTime: Microseconds = 10_000
  private static let unitsPerMM: Int32 = 40
  private static let size = Point(x: 160, y: 110)
  private static let maximumPressure: Int32 = 253
  private static let clickForce = 0.25
  /// At this pace the detector takes a press for a deliberate one.
  private static let forcePerFrame = 0.02
  private static let stillFrames = 25

  package private(set) var time: Microseconds = 0
  private var force = 0.0
  private var position = Point(x: size.x / 2, y: size.y / 2)
  private var sent: [UInt16: Int32] = [:]

  package init() {}

  package static var device: DeviceDescription {
    var device = DeviceDescription()
    device.name = "Simulated trackpad"
    device.vendor = 0x004c
    device.product = 0x0265
    device.axes = [
      Evdev.Absolute.x: Axis(maximum: Int32(size.x) * unitsPerMM, resolution: unitsPerMM),
      Evdev.Absolute.y: Axis(maximum: Int32(size.y) * unitsPerMM, resolution: unitsPerMM),
      Evdev.Absolute.pressure: Axis(maximum: maximumPressure),
    ]
    device.codes = [
      Evdev.key: [Evdev.Key.left, Evdev.Key.oneFinger, Evdev.Key.touch], Evdev.absolute: Set(device.axes.keys),
    ]
    return device
  }

  package mutating func events(for gesture: Gesture) -> [InputEvent] {
    switch gesture {
    case .press(let goal):
      let events = move(to: goal, by: Point(x: 0, y: 0), frames: Int(abs(goal - force) / Self.forcePerFrame) + 1)
      return events + move(to: goal, by: Point(x: 0, y: 0), frames: Self.stillFrames)
    case .pan(let dx, let dy):
      return move(to: force, by: Point(x: dx, y: dy), frames: 30)
    case .release:
      defer { position = Self().position }
      return move(to: 0, by: Point(x: 0, y: 0), frames: 8)
    case .wait(let seconds):
      time += Microseconds(seconds * 1e6)
      return []
    }
  }

  private mutating func move(to goal: Double, by step: Point, frames: Int) -> [InputEvent] {
    let start = force
    return (1...frames).flatMap { index in
      force = index == frames ? goal : start + (goal - start) * Double(index) / Double(frames)
      position.x = (position.x + step.x / Double(frames)).clamped(to: 0...Self.size.x)
      position.y = (position.y + step.y / Double(frames)).clamped(to: 0...Self.size.y)
      return nextFrame()
    }
  }

  /// Like the kernel, it sends only what has changed.
  private mutating func nextFrame() -> [InputEvent] {
    time += Self.frameTime
    let state: [(type: UInt16, code: UInt16, value: Double)] = [
      (Evdev.absolute, Evdev.Absolute.x, position.x * Double(Self.unitsPerMM)),
      (Evdev.absolute, Evdev.Absolute.y, position.y * Double(Self.unitsPerMM)),
      (Evdev.absolute, Evdev.Absolute.pressure, force * Double(Self.maximumPressure)),
      (Evdev.key, Evdev.Key.touch, force > 0 ? 1 : 0), (Evdev.key, Evdev.Key.oneFinger, force > 0 ? 1 : 0),
      (Evdev.key, Evdev.Key.left, force >= Self.clickForce ? 1 : 0),
    ]
    let events = state.map { InputEvent(time: time, type: $0.type, code: $0.code, value: Int32($0.value.rounded())) }
    return events.filter { sent.updateValue($0.value, forKey: $0.code) != $0.value } + [.report(at: time)]
  }
}
