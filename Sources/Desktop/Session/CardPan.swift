import PeekPopModel

import struct PeekPopKit.PanTracker
import struct PeekPopKit.PreviewPan

/// Sideways from a card: through its pages, or else through the files beside it.
final class CardPan {
  /// The kit's view, which 60 mm cross.
  private static let width = 400.0
  private static let pixelsPerMM = width / 60

  /// Gets the card that the pan has reached, and where that is.
  var onCard: (CardLoad, _ position: String?) -> Void = { _, _ in }

  private let source: any CardSource
  private var tracker: PanTracker?
  private var count = 0
  private var request: (Int) -> CardRequest
  /// The present one and the two beside it, so that a step need not wait.
  private var loads: [Int: CardLoad] = [:]
  private var search: Pending?
  private var travelMM = 0.0

  /// - Parameter first: It has filled in.
  init(from first: CardLoad, source: any CardSource) {
    self.source = source
    request = { [base = first.request] page in
      var request = base
      request.page = page
      return request
    }
    if let count = first.card?.pageCount, count > 1 {
      scrub(count, from: first)
    } else if let path = first.request.subject.file {
      search = source.neighbours(of: path) { [weak self] in self?.step(through: $0, from: first) }
    } else if first.card?.kind == .word {
      // A peek reads one dictionary, so only the next card knows how many there are.
      let second = CardLoad(request(1), from: source)
      loads[1] = second
      second.onChange = { [weak self, unowned second] in self?.scrub(second.card?.pageCount ?? 0, from: first) }
    }
  }

  func follow(rightMM: Double) {
    travelMM = rightMM
    move { $0.move(to: rightMM * Self.pixelsPerMM) }
  }

  func step(by direction: Int) { move { $0.step(by: direction) } }

  private func scrub(_ count: Int, from first: CardLoad) {
    let pan = PreviewPan(.scrub(0..<count))
    // Few pages are no further apart than many.
    let step = (Self.width - 2 * pan.margin) / Double(pan.subrangeSize)
    start(pan, count: count, at: Self.width - pan.margin - step * Double(min(count, pan.subrangeSize)), from: first)
  }

  private func step(through paths: [String], from first: CardLoad) {
    guard let index = paths.firstIndex(where: { $0 == first.request.subject.file }) else { return }
    request = { [base = first.request] index in
      var request = base
      (request.subject, request.mayFetch) = (.file(paths[index]), false)
      return request
    }
    let pan = PreviewPan(.neighbours(paths.indices, from: index))
    // From the edge, the kit finds a start with room on each side that has files.
    start(pan, count: paths.count, at: index < paths.count - 1 ? Self.width : 0, from: first)
  }

  private func start(_ pan: PreviewPan, count: Int, at x: Double, from first: CardLoad) {
    guard count > 1 else { return }
    let tracker = PanTracker(pan, viewWidth: Self.width, origin: x)
    (self.tracker, self.count) = (tracker, count)
    loads[tracker.position.index] = first
    follow(rightMM: travelMM)
    loadAround()
  }

  private func move(_ change: (inout PanTracker) -> Void) {
    guard var moved = tracker else { return }
    let before = moved.position.index
    change(&moved)
    tracker = moved
    guard moved.position.index != before else { return }
    loadAround()
    report(moved.position.index)
  }

  private func loadAround() {
    guard let index = tracker?.position.index else { return }
    loads = loads.filter { abs($0.key - index) <= 1 }
    // Two decoders beside the one that is waited for would only hold it up.
    let wanted = loads[index]?.card?.isPending == false ? [index + 1, index - 1] : [index]
    for other in wanted where (0..<count).contains(other) && loads[other] == nil {
      loads[other] = CardLoad(request(other), from: source)
    }
    for (other, load) in loads {
      load.onChange = { [weak self] in
        guard let self, other == tracker?.position.index else { return }
        report(other)
        loadAround()
      }
    }
  }

  private func report(_ index: Int) {
    guard let load = loads[index], load.card != nil else { return }
    onCard(load, tracker?.whereabouts)
  }
}
