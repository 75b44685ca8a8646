/// Asks a view whether it has something to peek at.
public struct PreviewRequest: Equatable, Sendable {
  /// What the user did.
  @nonexhaustive
  public enum Trigger: Sendable {
    case force, longPress, keyboard
  }

  /// Where the press went down, in the view's coordinates. For the keyboard, the middle of what has the focus.
  public let point: Point
  /// What the user did.
  public let trigger: Trigger
}

/// Where a toolkit's adapter, or a test, reports what happens to one view.
///
/// The daemon knows how hard a press is but not where, so a view peeks only while it holds a press of its own.
public final class ViewInput {
  /// What a key means while a preview shows.
  @nonexhaustive
  public enum Key: Sendable {
    case open, dismiss, left, right, up, down
  }

  /// The view's width in pixels, which sets the scale of a pan.
  public var width: Double {
    get { machine.viewWidth }
    set { machine.viewWidth = newValue.clamped(0, .greatestFiniteMagnitude) }
  }

  /// Whether the view is on screen. Going away cancels whatever is under way.
  public var isVisible = true {
    didSet { send(isVisible ? .appeared : .disappeared) }
  }

  /// Whether a preview shows.
  public var isPeeking: Bool { machine.isPeeking }

  /// Called at the peek. The adapter must now keep the release of this press from clicking.
  public var onTakeOver: () -> Void = {}

  /// Plays what the feedback cascade has chosen, except for the haptics that the pressed pad plays itself.
  public var onFeedback: (Feedback) -> Void = { _ in }

  /// Keeps the pad from ticking during the presses that this view takes. It is read as a press begins, once a source
  /// or `shouldBegin` has accepted it, so those may set it.
  public var silencesPad = false

  var accepts: (PreviewRequest) -> Bool = { _ in false }
  var onOutput: (PressMachine.Output) -> Void = { _ in }
  /// Returns whether it has dealt with the key.
  var onKey: (Key) -> Bool = { _ in false }
  var itemFeedback: FeedbackProvider?
  var viewFeedback: FeedbackProvider?
  private(set) var machine = PressMachine()
  private let router: PressRouter
  private var queue: [PressMachine.Input] = []
  private var isDraining = false
  private var owesCancelFeedback = false
  private var isPressSilent = false
  /// The input whose outputs are being performed.
  private var cause: PressMachine.Input?

  init(router: PressRouter) {
    self.router = router
    router.bringToFront(self)
  }

  /// The primary button or a finger went down. Where views nest, tell the outer one first.
  public func pointerDown(at point: Point) {
    send(.pointerDown(point))
    router.pointerWentDown(in: self)
  }

  /// The pointer moved while it was down.
  public func pointerMoved(to point: Point) { send(.pointerMoved(point)) }

  /// The user let go.
  public func pointerUp() { send(.pointerUp) }

  /// The toolkit took the press away, as for a scroll or a drag.
  public func pointerCancelled() { send(.pointerCancelled) }

  /// Peeks without a press, and returns whether a preview shows. It stays until it is opened or dismissed.
  @discardableResult
  public func keyboardPeek(at point: Point) -> Bool {
    send(.keyboardPeek(point))
    return isPeeking
  }

  /// Acts on a key. It does nothing unless a preview shows.
  public func keyPressed(_ key: Key) {
    guard isPeeking, !onKey(key) else { return }
    if key == .open { send(.open) }
    if key == .dismiss { send(.cancel) }
  }

  /// Ends the interaction because it has done its job.
  func finish() {
    owesCancelFeedback = false
    send(.cancel)
  }

  func giveFeedback(for step: FeedbackStep) {
    let chosen = step.feedback(asking: [itemFeedback, viewFeedback, router.feedback])
    guard let press = cause?.milestone ?? machine.pairedPress, press.device.ticks else {
      return chosen.forEach(onFeedback)
    }
    // The daemon has ticked for its own peek and pop already.
    if cause?.milestone == nil, !isPressSilent, chosen.contains(where: \.isHaptic) { router.playDetent(during: press) }
    for feedback in chosen where !feedback.isHaptic { onFeedback(feedback) }
  }

  /// An app's callback may cancel, or hide the view. Such inputs wait until the present one is done.
  func send(_ input: PressMachine.Input) {
    queue.append(input)
    guard !isDraining else { return }
    isDraining = true
    while !queue.isEmpty {
      // A copy, since the app may look at this object while it is being asked.
      var next = machine
      let input = queue.removeFirst()
      let outputs = next.step(input, at: router.now) { router.admits(self) && accepts($0) }
      next.viewWidth = machine.viewWidth
      machine = next
      cause = input
      for output in outputs { perform(output) }
      cause = nil
    }
    isDraining = false
    router.scheduleWakeUp()
  }

  private func perform(_ output: PressMachine.Output) {
    switch output {
    case .claim(let press):
      isPressSilent = silencesPad
      router.claim(press, silent: isPressSilent)
    case .hint:
      owesCancelFeedback = true
      giveFeedback(for: .begin)
    case .peek:
      owesCancelFeedback = true
      onTakeOver()
      giveFeedback(for: .peek)
    case .pop, .cancel:
      if owesCancelFeedback { giveFeedback(for: output == .pop ? .pop : .cancel) }
      owesCancelFeedback = false
      itemFeedback = nil
    case .nothingToPeek(let press):
      if router.reportsMiss(of: press) { giveFeedback(for: .nothingToPeek) }
    case .preview, .moved, .commit, .lifted:
      break
    }
    onOutput(output)
  }
}

extension PressMachine.Input {
  /// The press, if this is the daemon's peek or pop.
  fileprivate var milestone: Press? {
    switch self {
    case .peek(let press), .pop(let press): press
    default: nil
    }
  }
}

extension Feedback {
  fileprivate var isHaptic: Bool { if case .haptic = self { true } else { false } }
}
