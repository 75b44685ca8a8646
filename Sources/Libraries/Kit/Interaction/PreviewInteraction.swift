/// The two phases of a firm press on one view, for an app that draws its own animation.
///
/// The preview phase runs up to the peek and the commit phase from there to the pop. Once ``shouldBegin`` has
/// agreed, the last call is either ``onCommit`` with `ended`, or ``onCancel``.
public final class PreviewInteraction {
  /// Where the toolkit reports the view's presses and keys.
  public let input: ViewInput

  /// The app's veto. A press that it accepts is claimed. It is asked for sharp ordinary clicks too.
  public var shouldBegin: (PreviewRequest) -> Bool = { _ in true }

  /// Progress towards the peek, 0...1, from 80 ms after the begin. A long press or a key reports only the end.
  public var onPreview: (_ progress: Double, _ ended: Bool) -> Void = { _, _ in }

  /// Progress from the peek towards the pop, 0...1.
  public var onCommit: (_ progress: Double, _ ended: Bool) -> Void = { _, _ in }

  /// Where the finger has moved since the peek, in the view's coordinates.
  public var onMove: (Point) -> Void = { _ in }

  /// The interaction ended without a pop: the user let go, the daemon or the view went away, or the app cancelled.
  public var onCancel: () -> Void = {}

  /// The view's level of the feedback cascade.
  public var feedback: FeedbackProvider? {
    get { input.viewFeedback }
    set { input.viewFeedback = newValue }
  }

  /// Makes an interaction that works for as long as it is kept.
  public init(router: PressRouter) {
    input = ViewInput(router: router)
    input.accepts = { [weak self] in self?.shouldBegin($0) ?? false }
    input.onOutput = { [weak self] in self?.report($0) }
  }

  /// Ends the interaction, if one is under way. The rest of its press does nothing.
  public func cancel() { input.send(.cancel) }

  private func report(_ output: PressMachine.Output) {
    switch output {
    case .preview(let progress): onPreview(progress, false)
    case .peek: onPreview(1, true)
    case .commit(let progress): onCommit(progress, false)
    case .pop: onCommit(1, true)
    case .moved(let point): onMove(point)
    case .cancel: onCancel()
    case .claim, .hint, .lifted, .nothingToPeek: break
    }
  }
}
