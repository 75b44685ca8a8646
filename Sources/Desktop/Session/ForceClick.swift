import PeekPopBindings
import PeekPopModel
import PeekPopProtocol

/// The `force-click` recipe within one press: a card at the peek, and at the pop or the release what that card offers.
final class ForceClick {
  private static let slideMM = 2.0

  var onChange: () -> Void = {}

  private unowned let session: Session
  private let inquiry: Inquiry
  private let click: ClickCustody
  private let trace: Trace
  private var presenter: CardPresenter?
  /// Set from the peek on.
  private var binding: Binding?
  private var popStep: Step?
  private var isSettled = false

  init(in session: Session, inquiry: Inquiry, click: ClickCustody, trace: Trace) {
    self.session = session
    self.inquiry = inquiry
    self.click = click
    self.trace = trace
  }

  var hasPeeked: Bool { binding != nil }
  /// A pop and its release can come together, and the desktop shows the full card only during the press.
  var isBusy: Bool { presenter?.isExpanding == true }

  /// Looks a word up while the press is on its way to the peek. A file is not opened for what may be a mere click.
  ///
  /// - Parameters:
  ///   - isLasting: Whether it is older than most clicks get, so that the desktop's time is well spent.
  ///   - isFirm: Whether it is about to peek.
  func prepare(if isLikely: Bool, isLasting: Bool, isFirm: Bool) {
    if isLikely, !session.isDryRun, let subject = inquiry.subjects?.first,
      subject.word != nil || isFirm && subject.file != nil
    {
      load()
    }
    if isLikely && isLasting && !hasPeeked { presenter?.prepare() }
    showIfReady()
  }

  func peek(for binding: Binding) {
    guard self.binding == nil else { return }
    guard inquiry.desktop.surface != nil else {
      trace.note(.surface, "nothing: this desktop shows no cards")
      return session.report(.noShell, of: binding)
    }
    self.binding = binding
    load()
    if opensOnClick { click.take() }
    showIfReady()
  }

  func follow(_ event: Event) {
    // An app that has kept its click would drag the selection along with the finger, and drop it.
    let isSliding = event.pan.map { max(abs($0.dx), abs($0.dy)) >= Self.slideMM } == true
    if isSettled && isSliding && inquiry.foundHit?.passage?.selection != nil { click.take() }
    presenter?.follow(progress: event.progress ?? 0, rightMM: event.pan?.dx ?? 0, downMM: event.pan?.dy ?? 0)
  }

  func pop(at step: Step) {
    popStep = step
    if hasPeeked { presenter?.pop(at: step.event.time) }
  }

  func release() { if isSettled { presenter?.release(keepsAnyCard: click.state == .absent) } }

  func end() {
    presenter.take()?.endPress()
  }

  private var opensOnClick: Bool { inquiry.foundHit?.opensOnClick == true }

  private func load() {
    guard presenter == nil, let subject = inquiry.subjects?.first, let surface = inquiry.desktop.surface else { return }
    let presenter = CardPresenter(subject, of: inquiry, on: surface, in: session, trace: trace)
    presenter.onLoad = { [weak self] _ in self?.onChange() }
    presenter.onShown = { [weak self] in self?.onChange() }
    presenter.onLaunch = { [weak self] in self?.launch($0) }
    self.presenter = presenter
  }

  private func showIfReady() {
    guard hasPeeked, !isSettled, let presenter, presenter.card != nil else { return }
    if opensOnClick && click.state == .beingTaken { return }
    isSettled = true
    guard !opensOnClick || click.isHarmless else {
      return trace.note(.card, "not shown, since the click would open what it is to preview")
    }
    presenter.show(stays: false)
    if presenter.subject?.isAppIcon == true { click.take() }
  }

  private func launch(_ launch: Launch) {
    guard let binding else { return }
    // The user has put more on the recipe's line, and that line opens it.
    if binding.isShellCommand, var popStep, let presenter, presenter.subject?.link ?? presenter.subject?.file != nil {
      popStep.facts = presenter.facts
      return session.run(binding, at: popStep, on: inquiry.desktop)
    }
    session.launch(launch, for: binding, on: inquiry.desktop)
  }
}
