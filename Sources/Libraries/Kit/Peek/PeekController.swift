/// Peek, pan and pop for one view, without the drawing.
///
/// An app adds sources. A toolkit's adapter reports to ``input`` and draws what ``onUpdate`` says.
public final class PeekController<Content> {
  /// Maps a pressed point to a preview, or declines with nil. It must answer within a frame.
  public typealias Source = (PreviewRequest) -> Preview<Content>?

  /// Everything about the item that a source has accepted.
  private final class Session {
    let preview: Preview<Content>
    var isDrawn = false
    /// Where the finger was at the peek. Nil before it.
    var origin: Point?
    var tracker: PanTracker?
    /// False while the actions show.
    var isPanning = false
    var list: ActionList?
    /// Whether sliding up revealed the list, and with which of the daemon's presses. Only that slide can hide it.
    var slide: (isUp: Bool, press: Press.ID?) = (false, nil)
    var chosen: PreviewAction?

    init(_ preview: Preview<Content>) { self.preview = preview }

    var isMenu: Bool { preview.makeContent == nil }
    var hasActions: Bool { ActionList(preview.actions) != nil }
  }

  /// How many pixels upwards reveal the actions: 10 mm on a touchpad.
  private static var revealDistance: Double { 10 * PressMachine.pixelsPerMillimetreDown }

  /// Where the toolkit reports the view's presses and keys.
  public let input: ViewInput

  /// Tells the toolkit's adapter what to draw.
  public var onUpdate: (PeekUpdate<Content>) -> Void = { _ in }

  /// Asks the toolkit's adapter which row of a menu is at a point of the view.
  public var rowAtPoint: (Point) -> Int? = { _ in nil }

  /// The view's level of the feedback cascade.
  public var feedback: FeedbackProvider? {
    get { input.viewFeedback }
    set { input.viewFeedback = newValue }
  }

  private var sources: [Source] = []
  private var session: Session?

  /// Makes a controller that works for as long as it is kept.
  public init(router: PressRouter) {
    input = ViewInput(router: router)
    input.accepts = { [weak self] in self?.accept($0) ?? false }
    input.onOutput = { [weak self] in self?.handle($0) }
    input.onKey = { [weak self] in self?.handle($0) ?? false }
  }

  /// Adds a source, which is asked when all earlier ones have declined.
  public func addSource(_ source: @escaping Source) { sources.append(source) }

  /// Runs the action in `row` of the list that shows, or goes to the list that the row leads to.
  public func chooseAction(at row: Int) {
    guard let session, session.list?.actions.indices.contains(row) == true else { return }
    session.chosen = session.list?.choose(row)
    if session.chosen == nil { showList(of: session) } else { input.finish() }
  }

  /// Dismisses the hint or the preview, if there is one. The rest of its press does nothing.
  public func cancel() { input.send(.cancel) }

  private func accept(_ request: PreviewRequest) -> Bool {
    for source in sources {
      guard let preview = source(request), preview.makeContent != nil || ActionList(preview.actions) != nil else {
        continue
      }
      session = Session(preview)
      input.isMenu = preview.makeContent == nil
      preview.onMove = { [weak self] in self?.reportChange() }
      input.itemFeedback = { preview.feedback?($0) ?? .askNext }
      return true
    }
    return false
  }

  private func handle(_ output: PressMachine.Output) {
    guard let session else { return }
    switch output {
    case .preview(let progress):
      session.isDrawn = true
      onUpdate(.hint(source: session.preview.sourceRect, progress: progress))
    case .peek(let point): show(session, at: point)
    case .commit(let progress): onUpdate(.commit(progress: progress))
    case .moved(let point): move(session, to: point)
    case .lifted: if session.isMenu, let row = session.list?.highlighted { chooseAction(at: row) }
    case .pop: close(session, opened: true)
    case .cancel: close(session, opened: false)
    case .claim, .hint, .nothingToPeek: break
    }
  }

  private func handle(_ key: ViewInput.Key) -> Bool {
    guard let session else { return false }
    switch key {
    case .dismiss:
      return false
    case .open:
      guard let row = session.list?.highlighted else { return session.isMenu }
      chooseAction(at: row)
    case .up, .down:
      session.slide = (false, nil)
      if session.list == nil { revealActions(of: session) }
      session.list?.moveHighlight(by: key == .up ? -1 : 1)
      if let list = session.list { onUpdate(.highlight(list.highlighted)) }
    case .left:
      session.list?.leaveGroup()
      showList(of: session)
      pan(session) { $0.step(by: -1) }
    case .right:
      if let list = session.list, let row = list.highlighted, list.actions[row].children != nil {
        chooseAction(at: row)
      }
      pan(session) { $0.step(by: 1) }
    }
    return true
  }

  private func show(_ session: Session, at point: Point) {
    let preview = session.preview
    session.isDrawn = true
    session.origin = point
    let content = preview.makeContent?(preview)
    preview.onResize = { [weak self] in self?.onUpdate(.resize($0)) }
    preview.onNewActions = { [weak self] in self?.followActions() }
    onUpdate(.show(content, size: preview.size, source: preview.sourceRect, hasActions: session.hasActions))
    if session.isMenu {
      revealActions(of: session)
      if session.list == nil { cancel() }
    } else if let pan = preview.pan {
      session.tracker = .following(pan, viewWidth: input.width, x: point.x, isRightToLeft: input.isRightToLeft)
      beginPan(of: session)
    }
  }

  private func reportChange() {
    guard let session, session.isDrawn else { return }
    onUpdate(.change(source: session.preview.sourceRect, hasActions: session.hasActions))
  }

  private func followActions() {
    reportChange()
    guard let session, let list = session.list else { return }
    session.list = list.replaced(by: session.preview.actions)
    if session.list != nil { return showList(of: session) }
    if session.isMenu { cancel() } else { hideActions(of: session) }
  }

  private func move(_ session: Session, to point: Point) {
    if session.isMenu {
      let row = rowAtPoint(point)
      let before = session.list?.highlighted
      session.list?.highlight(row)
      if session.list?.highlighted != before { onUpdate(.highlight(session.list?.highlighted)) }
      return
    }
    let rise = (session.origin ?? point).y - point.y
    let press = input.machine.pairedPress?.id
    if session.list == nil, rise >= Self.revealDistance {
      session.slide = (true, press)
      revealActions(of: session)
    } else if session.list != nil, session.slide == (true, press), rise < Self.revealDistance / 2 {
      hideActions(of: session)
    }
    pan(session) { $0.move(to: point.x) }
  }

  private func beginPan(of session: Session) {
    guard let position = session.tracker?.position else { return }
    session.isPanning = true
    showPosition(of: session)
    session.preview.pan?.onBegin(position)
  }

  private func pan(_ session: Session, _ change: (inout PanTracker) -> Void) {
    guard session.isPanning, var tracker = session.tracker else { return }
    let before = tracker.position
    change(&tracker)
    session.tracker = tracker
    guard tracker.position != before else { return }
    session.preview.pan?.onUpdate(tracker.position)
    guard tracker.position.index != before.index, session.isPanning else { return }
    showPosition(of: session)
    input.giveFeedback(for: .indexChange)
    session.preview.pan?.onIndexChange(tracker.position)
  }

  private func showPosition(of session: Session) {
    if let text = session.tracker?.whereabouts { onUpdate(.position(text)) }
  }

  private func endPan(of session: Session) {
    guard session.isPanning, let position = session.tracker?.position else { return }
    session.isPanning = false
    session.preview.pan?.onEnd(position)
  }

  private func revealActions(of session: Session) {
    session.list = ActionList(session.preview.actions)
    guard session.list != nil else { return }
    input.send(.pin)
    showList(of: session)
    endPan(of: session)
  }

  private func hideActions(of session: Session) {
    session.list = nil
    session.slide = (false, nil)
    input.send(.unpin)
    onUpdate(.actions([]))
    if self.session === session { beginPan(of: session) }
  }

  private func showList(of session: Session) {
    guard let list = session.list else { return }
    onUpdate(.actions(list.actions))
    if list.highlighted != nil { onUpdate(.highlight(list.highlighted)) }
  }

  private func close(_ session: Session, opened: Bool) {
    self.session = nil
    session.list = nil
    session.preview.onResize = { _ in }
    session.preview.onMove = {}
    session.preview.onNewActions = {}
    endPan(of: session)
    if session.isDrawn { onUpdate(.dismiss(opened: opened)) }
    if session.origin != nil { session.preview.onDismiss() }
    if opened { session.preview.onOpen() } else { session.chosen?.handler() }
  }
}
