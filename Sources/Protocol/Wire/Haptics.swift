/// What a tick stands for. Clients name one of these; only the haptics service knows the bytes.
package enum Pulse: String, BitwiseCopyable, CaseIterable, Sendable {
  case peek, pop, detent
}

/// How hard a device ticks, from its `haptics` setting.
package enum PulseStrength: String, BitwiseCopyable, CaseIterable, Sendable {
  case light, medium, firm
}

/// An order to the haptics service. It says nothing of where or how hard the finger presses.
package struct Tick: Equatable, Sendable {
  /// The event node of the pad that is to tick.
  package var node: String
  package var pulse: Pulse
  package var strength: PulseStrength
  /// When its cause happened, so that a late tick can be dropped.
  package var time: Microseconds

  package init(node: String, pulse: Pulse, strength: PulseStrength, time: Microseconds) {
    self.node = node
    self.pulse = pulse
    self.strength = strength
    self.time = time
  }

  /// Nil for a pulse or a strength that this release does not know.
  package init?(json: JSONValue) {
    guard let node = json["node"].string, let pulse: Pulse = json["pulse"].named(),
      let strength: PulseStrength = json["strength"].named(), let time = json["time_usec"].integer
    else { return nil }
    self.init(node: node, pulse: pulse, strength: strength, time: time)
  }
}

/// What the haptics service says about the pad behind one event node.
package struct Actuator: Equatable, Sendable {
  package var node: String
  /// Why the pad cannot tick, or nil if it can.
  package var obstacle: String?

  package init(node: String, obstacle: String?) {
    self.node = node
    self.obstacle = obstacle
  }
}

extension Actuator: JSONRepresentable {
  package var json: JSONValue { ["node": node, "ticks": obstacle == nil, "explanation": obstacle] }

  init?(json: JSONValue) {
    guard let node = json["node"].string, let ticks = json["ticks"].bool else { return nil }
    self.init(node: node, obstacle: ticks ? nil : json["explanation"].string ?? "the haptics service gives no reason")
  }
}

extension JSONWriter {
  /// Appends the Varlink message, NUL included, that carries `tick` to the haptics service.
  package mutating func write(messageFor tick: Tick) {
    raw("{\"parameters\":{\"tick\":{\"node\":")
    write(string: tick.node)
    raw(",\"pulse\":")
    write(name: tick.pulse.rawValue)
    raw(",\"strength\":")
    write(name: tick.strength.rawValue)
    raw(",\"time_usec\":")
    write(integer: tick.time)
    raw("}},\"continues\":true}\0")
  }
}
