import PeekPopModel
import PeekPopProtocol
import PeekPopSystem

/// One card: loading it, showing it, and carrying out what it offers.
final class CardPresenter {
  /// A card that has been up for less than this cannot have been read.
  static let shortestSight: Microseconds = 100_000

  let subject: Subject
  /// Called once, with nil if there is no card to show.
  var onLoad: (Card?) -> Void = { _ in }
  /// Called once the card is on the screen, or cannot be.
  var onShown: () -> Void = {}
  var onLaunch: (Launch) -> Void = { _ in }

  private(set) var card: Card?
  /// Whether the full card is on its way, which the end of the press has to wait for.
  private(set) var isExpanding = false

  private let mark: Rectangle?
  private let surface: any CardSurface
  private let services: Services
  private var trace: Trace?
  private var work: Pending?
  private var visibleSince: Microseconds?
  private var menu: MenuChoice?
  private var isPrepared = false
  private var hasActed = false
  private var hasPopped = false

  /// Starts loading at once, so that the card can be ready by the peek.
  init(_ subject: Subject, marking mark: Rectangle?, on surface: any CardSurface, services: Services, trace: Trace) {
    self.subject = subject
    self.mark = mark
    self.surface = surface
    self.services = services
    self.trace = trace
    work = services.cards.load(subject, inFull: false) { [weak self] result in
      guard let self else { return }
      card = loaded(result)
      onLoad(card)
    }
  }

  /// Has the surface lay the card out ahead of the peek, once.
  func prepare() {
    guard let card, !isPrepared else { return }
    isPrepared = true
    surface.prepare(presentation(of: card, stays: false))
  }

  /// - Parameter stays: For a card that no finger is holding up.
  func show(stays: Bool) {
    guard let card else { return }
    surface.show(presentation(of: card, stays: stays)) {
      [weak self] answer in
      guard let self else { return }
      switch answer {
      case .failure(let miss):
        trace?.note(.surface, "nothing: \(miss)")
      case .success(let isAbove):
        trace?.note(.surface, "the card is visible")
        visibleSince = services.scheduler.now
        if !card.rows.isEmpty { menu = MenuChoice(rowCount: card.rows.count, isAbove: isAbove) }
        if hasPopped { pop(at: services.scheduler.now) }
      }
      onShown()
    }
  }

  func follow(progress: Double, downMM: Double) {
    guard visibleSince != nil, !hasActed else { return }
    if menu == nil { surface.setProgress(progress) } else { choose { $0.travel(downMM: downMM) } }
  }

  func take(_ event: SurfaceEvent) {
    switch event {
    case .pointedAt(let row): choose { $0.point(at: row) }
    case .activated: pop(at: services.scheduler.now)
    case .clicked(let passage): Card.Paragraph.reference(in: passage).map(follow)
    }
  }

  /// - Parameter time: When the finger popped, which may be well before the agent gets to it.
  func pop(at time: Microseconds) {
    guard !hasActed else { return }
    hasPopped = true
    guard let visibleSince else {
      trace?.note(.action, "nothing: the pop came before the card")
      return
    }
    let wait = visibleSince + Self.shortestSight - time
    switch card?.action {
    case .launch(let launch) where wait <= 0:
      hasActed = true
      trace?.note(.action, "opens it")
      surface.hide()
      onLaunch(launch)
    case .launch:
      trace?.note(.action, "nothing: the card had not been visible for 100 ms")
    case .showInFull(let subject):
      // More of the same card does no harm, so an early pop only has to wait.
      hasActed = true
      isExpanding = true
      let left = visibleSince + Self.shortestSight - services.scheduler.now
      guard left > 0 else { return showInFull(subject) }
      work = services.scheduler.after(left) { [weak self] in self?.showInFull(subject) }
    case nil:
      if menu == nil { trace?.note(.action, "nothing: this card has no action") }
    }
  }

  /// Letting go leaves a word's card to be read, and chooses the row of a menu that is lit.
  func release() {
    if let card, subject.word != nil, !hasActed {
      surface.show(presentation(of: card, stays: true)) { _ in }
    }
    guard let row = menu?.row, let launch = card?.rows[row].launch else { return }
    trace?.note(.action, "runs a quick action")
    onLaunch(launch)
  }

  /// A card that stays outlives the explanation of its press.
  func endTrace() { trace = nil }

  private func presentation(of card: Card, stays: Bool) -> Presentation {
    Presentation(card, stays: stays, hint: Self.hint(for: card, stays: stays), mark: mark)
  }

  private func follow(reference: String) {
    var passage = Passage(before: "", after: reference, language: card?.language)
    passage.selection = 0..<reference.unicodeScalars.count
    hasActed = true
    showInFull(.word(Term(reference, in: passage)))
  }

  private func showInFull(_ subject: Subject) {
    work = services.cards.load(subject, inFull: true) { [weak self] result in
      guard let self else { return }
      if let full = loaded(result) {
        trace?.note(.action, "shows the full card")
        surface.show(Presentation(full, stays: true, isFull: true, mark: mark)) { _ in }
      }
      isExpanding = false
      onShown()
    }
  }

  private func loaded(_ result: Result<Card, Miss>) -> Card? {
    do {
      let card = try result.get()
      trace?.note(.card, card.kind == .none ? "no entry in any dictionary" : "ready")
      return card
    } catch {
      trace?.note(.card, "nothing: \(error)")
      return nil
    }
  }

  private func choose(_ change: (inout MenuChoice) -> Void) {
    guard var changed = menu else { return }
    change(&changed)
    if changed.row != menu?.row { surface.highlight(row: changed.row) }
    menu = changed
  }

  private static func hint(for card: Card, stays: Bool) -> String? {
    switch (card.action, stays) {
    case (.launch, false) where card.kind == .none: localized("Press harder to search Wiktionary on the web")
    case (.launch, true) where card.kind == .none: localized("Press Enter to search Wiktionary on the web")
    case (.launch(.event), false): localized("Press harder to make an event")
    case (.launch(.event), true): localized("Press Enter to make an event")
    case (.launch, false): localized("Press harder to open it")
    case (.launch, true): localized("Press Enter to open it")
    case (.showInFull, true): localized("Press Enter for the full entry")
    case (.showInFull, false), (nil, _): nil
    }
  }
}
