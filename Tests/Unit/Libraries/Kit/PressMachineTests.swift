import Testing

@testable import PeekPopKit

struct PressMachineTests {
  private static let point = Point(x: 5, y: 5)

  private static func press(_ phase: Press.Phase, id: Int = 1) -> Press {
    let device = TouchDevice(
      id: "pad", name: "Pad", kind: .touchpad, sensing: .force, maximumForce: 255, unitsPerGram: nil, isEnabled: true,
      ticks: false)
    return Press(id: id, device: device, phase: phase, travel: phase == .preview ? nil : Point(x: 0, y: 0))
  }

  static let states: [PressMachine.State] = [
    .away, .idle, .held(longPressAt: 1), .held(longPressAt: nil), .declined(1), .quiet(press(.preview), hintAt: 1),
    .hinting(press(.preview)), .peeking(press(.commit)), .peeking(nil), .releasing(press(.commit), until: 1),
    .pinned(press(.commit)), .pinned(nil), .parked,
  ]

  static let inputs: [PressMachine.Input] = [
    .appeared, .disappeared, .pointerDown(point), .pointerMoved(Point(x: 50, y: 5)), .pointerUp, .pointerCancelled,
    .begin(press(.preview)), .progress(press(.commit)), .peek(press(.commit)), .pop(press(.done)),
    .end(press(.commit), .released), .end(press(.commit), .cancelled(reason: "palm")), .timeout, .keyboardPeek(point),
    .open, .pin, .unpin, .cancel,
  ]

  /// A row for each state, and in it `input > next state, outputs`. Every other input must change and say nothing.
  /// `spent` is held with no long press to come; a `long-` state has no press of the daemon's.
  static let table: [String: String] = [
    "away": "appear > idle",
    "idle": "vanish > away; down > held; key > parked peek",
    "held": """
    vanish > away; move > spent; up > idle; lose > idle; begin > quiet claim; timeout > long-peeking peek; \
    key > parked peek; cancel > spent
    """,
    "spent": "vanish > away; down > held; up > idle; lose > idle; begin > quiet claim; key > parked peek",
    "declined": """
    vanish > away; down > held; up > idle; lose > idle; begin > quiet claim; peek > spent nothing; release > spent; \
    abort > spent; key > parked peek; cancel > spent
    """,
    "quiet": """
    vanish > away cancel; down > held cancel; up > idle cancel; lose > idle cancel; peek > peeking peek; \
    release > spent cancel; abort > spent cancel; timeout > hinting hint preview; cancel > spent cancel
    """,
    "hinting": """
    vanish > away cancel; down > held cancel; up > idle cancel; lose > idle cancel; progress > hinting preview; \
    peek > peeking peek; release > spent cancel; abort > spent cancel; cancel > spent cancel
    """,
    "peeking": """
    vanish > away cancel; down > held cancel; up > releasing; lose > idle cancel; progress > peeking commit moved; \
    pop > spent pop; release > spent cancel; abort > spent cancel; open > spent pop; pin > pinned; cancel > spent cancel
    """,
    "long-peeking": """
    vanish > away cancel; down > held cancel; move > long-peeking moved; up > idle cancel; lose > idle cancel; \
    begin > peeking claim; open > spent pop; pin > long-pinned; cancel > spent cancel
    """,
    "releasing": """
    vanish > away cancel; down > held cancel; pop > idle pop; release > idle cancel; abort > idle cancel; \
    timeout > idle cancel; open > idle pop; pin > parked; cancel > idle cancel
    """,
    "pinned": """
    vanish > away cancel; down > held cancel; progress > pinned moved; up > parked lifted; lose > idle cancel; \
    release > long-pinned; abort > spent cancel; open > spent pop; unpin > peeking; cancel > spent cancel
    """,
    "long-pinned": """
    vanish > away cancel; down > held cancel; move > long-pinned moved; up > parked lifted; lose > idle cancel; \
    begin > pinned claim; open > spent pop; unpin > long-peeking; cancel > spent cancel
    """,
    "parked": "vanish > away cancel; down > held cancel; open > idle pop; cancel > idle cancel",
  ]

  @Test(arguments: states, inputs)
  func everyStateAnswersEveryInput(state: PressMachine.State, input: PressMachine.Input) throws {
    let entries = try #require(Self.table[state.name]).split(separator: "; ")
    let expected = entries.first { $0.hasPrefix("\(input.name) > ") } ?? "\(input.name) > \(state.name)"
    var machine = PressMachine(state: state)
    let outputs = machine.step(input, at: 1) { _ in true }
    #expect(([input.name, ">", machine.state.name] + outputs.map(\.name)).joined(separator: " ") == expected)
  }

  @Test(arguments: states)
  func eventsOfAnotherPressAreIgnored(state: PressMachine.State) {
    let other = Self.press(.commit, id: 2)
    for input in [PressMachine.Input.progress(other), .peek(other), .pop(other), .end(other, .released)] {
      var machine = PressMachine(state: state)
      #expect(machine.step(input, at: 1) { _ in true }.isEmpty)
      #expect(machine.state == state)
    }
  }

  @Test(arguments: states, inputs)
  func whatWasAcceptedEndsExactlyOnce(state: PressMachine.State, first: PressMachine.Input) {
    for second in Self.inputs {
      for isWanted in [true, false] {
        var machine = PressMachine(state: state)
        var open = machine.isActive ? 1 : 0
        for input in [first, second, .disappeared] {
          let outputs = machine.step(input, at: 1) { _ in
            open += isWanted ? 1 : 0
            return isWanted
          }
          open -= outputs.count { $0 == .pop || $0 == .cancel }
          #expect(open == (machine.isActive ? 1 : 0), "after \(input)")
        }
      }
    }
  }
}

// These have no `default`, so that a new case cannot be forgotten in the table.

extension PressMachine.State {
  fileprivate var name: String {
    switch self {
    case .away: "away"
    case .idle: "idle"
    case .held(let deadline): deadline == nil ? "spent" : "held"
    case .declined: "declined"
    case .quiet: "quiet"
    case .hinting: "hinting"
    case .peeking(let press): press == nil ? "long-peeking" : "peeking"
    case .releasing: "releasing"
    case .pinned(let press): press == nil ? "long-pinned" : "pinned"
    case .parked: "parked"
    }
  }
}

extension PressMachine.Input {
  fileprivate var name: String {
    switch self {
    case .appeared: "appear"
    case .disappeared: "vanish"
    case .pointerDown: "down"
    case .pointerMoved: "move"
    case .pointerUp: "up"
    case .pointerCancelled: "lose"
    case .begin: "begin"
    case .progress: "progress"
    case .peek: "peek"
    case .pop: "pop"
    case .end(_, let ending): ending == .released ? "release" : "abort"
    case .timeout: "timeout"
    case .keyboardPeek: "key"
    case .open: "open"
    case .pin: "pin"
    case .unpin: "unpin"
    case .cancel: "cancel"
    }
  }
}

extension PressMachine.Output {
  fileprivate var name: String {
    switch self {
    case .claim: "claim"
    case .hint: "hint"
    case .preview: "preview"
    case .peek: "peek"
    case .moved: "moved"
    case .commit: "commit"
    case .pop: "pop"
    case .lifted: "lifted"
    case .cancel: "cancel"
    case .nothingToPeek: "nothing"
    }
  }
}
