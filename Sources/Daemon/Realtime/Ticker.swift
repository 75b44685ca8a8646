import PeekPopProtocol

/// Decides which pulses one pad plays.
struct Ticker {
  struct Pad: Equatable {
    var node: String
    var strength: PulseStrength
  }

  /// Nil if the device cannot tick, or is set not to.
  var pad: Pad?
  /// Whether the device's seat has an active, unlocked user.
  var isSeatInUse = false

  /// The press that the flags below are about.
  private var press = 0
  private var isSilenced = false
  private var hasPlayedPeek = false
  private var hasPlayedPop = false

  var canTick: Bool { isSeatInUse && pad != nil }

  /// Stops the ticks that a press makes by itself. Those that are asked for still play.
  mutating func silence(press: Int) {
    follow(press)
    isSilenced = true
  }

  /// The tick that an event makes by itself, if any.
  mutating func tick(for event: borrowing Event) -> Tick? {
    guard event.type == .peek || event.type == .pop, let press = event.press else { return nil }
    follow(press)
    return isSilenced ? nil : tick(event.type == .peek ? .peek : .pop, during: press, at: event.time)
  }

  /// The tick for a pulse, unless the pad cannot tick or this step of the press has ticked already.
  mutating func tick(_ pulse: Pulse, during press: Int?, at time: Microseconds) -> Tick? {
    guard isSeatInUse, let pad else { return nil }
    if let press {
      follow(press)
      if pulse == .peek && hasPlayedPeek || pulse == .pop && hasPlayedPop { return nil }
      hasPlayedPeek = hasPlayedPeek || pulse == .peek
      hasPlayedPop = hasPlayedPop || pulse == .pop
    }
    return Tick(node: pad.node, pulse: pulse, strength: pad.strength, time: time)
  }

  private mutating func follow(_ press: Int) {
    guard press != self.press else { return }
    self.press = press
    isSilenced = false
    hasPlayedPeek = false
    hasPlayedPop = false
  }
}
