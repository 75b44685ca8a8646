import PeekPopProtocol

/// How the levels follow what has been observed.
extension Settings {
  /// A click that is held is this much harder than the same hand's quick ones, with room to spare.
  private static let margin = 1.35
  private static let mostRaise = 1.6
  /// Of the sensor's range.
  private static let highestPeek = 0.85
  private static let highestPop = 0.98
  /// Heavy hands hold a click at over three times the pad's.
  private static let heaviestSwing = 3.6
  /// The most by which a hand's next click is harder than its first few.
  private static let earlyMargin = 1.7

  /// The levels in force, as shares of the range.
  package func levels(given observed: Observed) -> Levels {
    let levels = levelsForAnyHand(given: observed)
    guard learns, let hand = observed.hand else { return levels }
    let top = observed.ceiling ?? (observed.highest > 1 ? .infinity : 1)
    let peek = min(hand * Self.margin * scale, levels.peek * Self.mostRaise, top * Self.highestPeek)
    guard peek > levels.peek else { return levels }
    let pop = min(levels.pop + peek - levels.peek, max(levels.pop, top * Self.highestPop))
    return Levels(begin: peek * Self.beginShare, peek: peek, pop: pop)
  }

  /// The levels before anything is known of the hand.
  package func levelsForAnyHand(given observed: Observed) -> Levels {
    guard isRelative else { return levels }
    let click = observed.click ?? Level.assumedClick
    var peek = multiples.peek.map { $0 * click } ?? levels.peek
    var pop = multiples.pop.map { $0 * click } ?? levels.pop
    var begin = multiples.begin.map { $0 * click } ?? levels.begin
    // Ordinary use reaches almost twice the click, so a sensor that ends there has no room for a peek.
    if levelsMayShrink, let top = observed.ceiling, pop > top, 2 * click < 0.95 * top {
      pop = top
      peek = min(peek, max(2 * click, Self.highestPeek * top))
      begin = min(begin, peek * Self.beginShare)
    }
    // Levels in mixed units can cross as the estimate moves. The peek level then stands.
    return Levels(begin: begin < peek ? begin : peek * Self.beginShare, peek: peek, pop: pop > peek ? pop : peek * 1.1)
  }

  /// A peek level that the stalling presses would reach, if ordinary clicks stay clear of it.
  package func lowerPeek(given observed: Observed) -> Double? {
    guard let stall = observed.stall, stall < levels(given: observed).peek else { return nil }
    let peek = stall * 0.92
    return peek > (observed.hand ?? 0) * 1.15 ? peek : nil
  }

  /// While the hand is unknown, what a click's own swing must reach to count as a press.
  func swingLevel(given observed: Observed, hardestClick: Double?) -> Double {
    guard learns, isRelative, observed.hand == nil, let click = observed.click else { return 0 }
    let level = min(click * Self.heaviestSwing, (hardestClick ?? .infinity) * Self.earlyMargin) * scale
    return min(level, observed.ceiling ?? .infinity)
  }
}
