import PeekPopProtocol

/// Learns how hard one user clicks and drags, from those clicks alone that cannot have been meant as a press.
struct HandGauge: Sendable {
  /// One click from the button's going down.
  private struct Watched {
    let click: Click
    var hardest = 0.0
    var hasLeanedIn = false
    var isDrag = false
    /// A peek, several fingers, a palm or lost events.
    var isSpoiled = false
  }

  private static let memory = 32
  private static let fewestClicks = 8
  private static let fewestStalls = 4
  /// A press that stays this close under the peek level was meant to get there.
  private static let nearMiss = 0.8
  private static let shortestStall: Microseconds = 500_000

  /// Three in four clicks are no harder. It never falls, so no level is lowered unasked.
  private(set) var force: Double?
  /// The oldest first.
  private var clicks: [Double] = []
  private var stalls = (count: 0, lightest: Double.infinity)
  private var watched: Watched?

  init() { clicks.reserveCapacity(Self.memory) }

  var isWatching: Bool { watched != nil }
  var hardestClick: Double? { clicks.max() }
  var stall: Double? { stalls.count >= Self.fewestStalls ? stalls.lightest : nil }

  /// Starts afresh, with what is known of another hand.
  mutating func adopt(force: Double?) {
    self.force = force
    clicks.removeAll(keepingCapacity: true)
    stalls = (0, .infinity)
    watched = nil
  }

  mutating func dropClick() { watched = nil }

  /// Takes a frame before the detector does, in the `state` that the last one has left. True if a click has ended.
  mutating func follow(_ frame: borrowing Frame, state: Detector.State, peekLevel: Double) -> Bool {
    switch state {
    case .peeked, .popped:
      watched?.isSpoiled = true
      stalls = (0, .infinity)
    case .blocked(.moved, _): watched?.isDrag = true
    case .blocked: watched?.isSpoiled = true
    case .idle, .begun: break
    }
    let ended = watched?.click.serial != frame.click?.serial ? watched.take() : nil
    if let ended, !ended.isSpoiled { judge(ended, lasting: frame.time - ended.click.time, peekLevel: peekLevel) }
    if watched == nil, let click = frame.click, click.time == frame.time { watched = Watched(click: click) }
    if let finger = frame.hardestFinger, finger.load > watched?.hardest ?? .infinity {
      watched?.hardest = finger.load
      watched?.hasLeanedIn = finger.hasLeanedIn
    }
    return ended != nil
  }

  /// A click that is held still teaches nothing: it may be a press that fell short.
  private mutating func judge(_ click: Watched, lasting time: Microseconds, peekLevel: Double) {
    if click.isDrag || time <= Click.longestRepeat {
      if click.hardest > 0 { add(click.hardest) }
    } else if click.hasLeanedIn, time >= Self.shortestStall, (Self.nearMiss..<1).contains(click.hardest / peekLevel) {
      stalls = (stalls.count + 1, min(stalls.lightest, click.hardest))
    }
  }

  private mutating func add(_ click: Double) {
    if clicks.count == Self.memory { clicks.removeFirst() }
    clicks.append(click)
    // A hand that is known already changes only on a full memory, since a few clicks stray further.
    guard clicks.count >= (force == nil ? Self.fewestClicks : Self.memory / 2) else { return }
    var usual = Double.infinity
    for click in clicks where clicks.count(where: { $0 > click }) <= clicks.count / 4 { usual = min(usual, click) }
    force = max(force ?? 0, usual)
  }
}
