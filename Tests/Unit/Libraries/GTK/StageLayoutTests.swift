import PeekPopKit
import Testing

@testable import PeekPopGTK

struct StageLayoutTests {
  static let sources = [(0.0, 0.0), (760, 0), (380, 280), (0, 560), (760, 560)].map {
    Rect(x: $0, y: $1, width: 40, height: 40)
  }

  private let window = Size(width: 800, height: 600)
  private let list = Size(width: 240, height: 180)

  private func isInside(_ rect: Rect) -> Bool {
    rect.x >= 19 && rect.y >= 19 && rect.x + rect.width <= 781 && rect.y + rect.height <= 581
  }

  @Test func aPreviewLiesOverItsSource() {
    let layout = StageLayout(window: window, source: Self.sources[2])
    #expect(layout.card(Size(width: 200, height: 100)) == Rect(x: 300, y: 250, width: 200, height: 100))
  }

  @Test(arguments: sources, [300, 5000, -1, Double.nan])
  func aPreviewAndItsActionsStayInTheWindowAndApart(source: Rect, side: Double) {
    let layout = StageLayout(window: window, source: source)
    let size = layout.cardSize(wanted: Size(width: side, height: side))
    let frames = layout.card(size, above: list)
    #expect(isInside(layout.card(size)) && isInside(frames.card) && isInside(frames.list))
    #expect(frames.list.y > frames.card.y + frames.card.height && frames.list.size == list)
    #expect(abs(frames.card.width / frames.card.height - size.width / size.height) < 0.001)
  }

  @Test(arguments: sources, [180.0, 5000])
  func aMenuOpensBesideItsSourceTowardsTheRoom(source: Rect, height: Double) {
    let (frame, opensUpwards) = StageLayout(window: window, source: source).menu(Size(width: 240, height: height))
    #expect(isInside(frame) && opensUpwards == (source.y == 560))
    #expect((opensUpwards ? source.y - frame.y - frame.height : frame.y - source.y - source.height) == 10)
  }

  @Test func aValueGlidesWithoutOvershootAndSettles() {
    var eased = Eased()
    eased.target = 1
    let values = (0..<30).map { _ in
      eased.advance(by: 1.0 / 60)
      return eased.value
    }
    #expect(values == values.sorted() && (0.1...0.5).contains(values[0]) && values.last == 1)
  }
}
