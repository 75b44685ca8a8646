import PeekPopKit
import Testing

struct ViewInputTests {
  let view = SampleView()
  var daemon: ScriptedDaemon { view.daemon }

  /// The index that a pan from `x` ends on.
  private func index(_ mode: PreviewPan.Mode, x: Double, _ gesture: () -> Void) -> Int? {
    var index: Int?
    view.item?.pan = PreviewPan(mode)
    view.item?.pan?.onEnd = { index = $0.index }
    view.peek(x: x)
    gesture()
    view.release()
    return index
  }

  @Test func aPanFromAnEdgeGoesOutwardsToo() {
    #expect(index(.neighbours(0..<20, from: 7), x: 385) { daemon.pan(dx: 12) } == 9)
    #expect(index(.neighbours(0..<20, from: 8), x: 15) { daemon.pan(dx: -12) } == 6)
    #expect(index(.neighbours(0..<2, from: 0), x: 385) { daemon.pan(dx: 15) } == 1)
    #expect(index(.scrub(0..<5), x: 385) { daemon.pan(dx: 12) } == 2)
  }

  @Test func aPanAndTheArrowKeysRunInTheDirectionOfReading() {
    view.input.isRightToLeft = true
    #expect(index(.neighbours(0..<20, from: 7), x: 200) { daemon.pan(dx: -12) } == 9)
    #expect(index(.scrub(0..<5), x: 240) { daemon.pan(dx: -15) } == 2)
    #expect(index(.scrub(0..<5), x: 240) { view.input.keyPressed(.left) } == 1)
  }

  @Test func theLongPressCanBeSlowedAndSwitchedOff() {
    view.input.longPressDelay = .seconds(2)
    view.press()
    daemon.wait(.milliseconds(1999))
    #expect(!view.input.isPeeking)
    daemon.wait(.milliseconds(1))
    #expect(view.input.isPeeking)
    view.input.longPressDelay = nil
    view.press()
    daemon.wait(.seconds(60))
    #expect(!view.input.isPeeking)
    daemon.peek()
    #expect(view.input.isPeeking)
  }

  private func holdSomethingDraggable() {
    view.input.pointerDown(at: Point(x: 200, y: 100), mayDrag: true)
    daemon.wait(.seconds(1))
    view.input.pointerMoved(to: Point(x: 203, y: 100))
    #expect(view.take() == ["show photo"] && view.takeOvers == 0)
  }

  @Test func aLongPressGivesWayToADrag() {
    holdSomethingDraggable()
    view.input.pointerMoved(to: Point(x: 220, y: 100))
    #expect(view.take() == ["dismiss"])
    view.input.pointerUp()
    #expect(view.takeOvers == 0)
  }

  @Test func aLongPressThatBecameNoDragIsNoClick() {
    holdSomethingDraggable()
    view.input.pointerUp()
    #expect(view.take() == ["dismiss"] && view.takeOvers == 1)
  }

  @Test func forceTakesADraggablePressForGood() {
    holdSomethingDraggable()
    daemon.peek()
    view.input.pointerMoved(to: Point(x: 300, y: 100))
    #expect(view.input.isPeeking && view.takeOvers == 1)
  }
}
