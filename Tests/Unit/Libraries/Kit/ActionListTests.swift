import PeekPopKit
import Testing

struct ActionListTests {
  let view = SampleView()
  var daemon: ScriptedDaemon { view.daemon }

  private func take() -> [String] { view.take().filter { !$0.hasPrefix("commit") } }

  private func group(_ titles: String...) -> PreviewAction { PreviewAction("Share", children: titles.map(view.action)) }

  @Test func aNestedListEndsWithAWayBack() {
    view.item?.actions = [view.action("Like"), group("Mail")]
    view.peek()
    daemon.pan(dy: -10)
    view.release()
    for row in [1, 1, 0] { view.controller.chooseAction(at: row) }
    #expect(take() == ["actions Like Share", "actions Mail <Share", "actions Like Share", "dismiss", "ran Like"])
  }

  @Test func slidingDownHidesTheActionsAndGivesBackThePanAndThePop() {
    view.item?.actions = [view.action("Like")]
    view.item?.pan = PreviewPan(.scrub(0..<5))
    view.item?.pan?.onBegin = { [weak view] in view?.note("begin \($0.index)") }
    view.item?.pan?.onIndexChange = { [weak view] in view?.note("index \($0.index)") }
    view.peek(x: 160)
    for dy in [-10.0, -6] { daemon.pan(dy: dy) }
    #expect(take() == ["actions Like"])
    daemon.pan(dy: -4)
    daemon.pan(dx: 15)
    daemon.pop()
    #expect(take() == ["actions ", "1 of 5", "begin 0", "3 of 5", "index 2", "leave", "open"])
  }

  @Test func onlyTheSlideThatRevealedTheActionsHidesThem() {
    view.item?.actions = [view.action("Like")]
    view.peek()
    daemon.pan(dy: -10)
    daemon.end()
    view.input.pointerMoved(to: Point(x: 200, y: 99))
    view.input.pointerUp()
    #expect(take() == ["actions Like"])
    view.peek()
    view.input.keyPressed(.down)
    daemon.pan(dy: 1)
    #expect(take() == ["actions Like", "highlight 0"])
  }

  @Test func newActionsKeepTheOpenGroupAndTheHighlightedTitle() {
    view.item?.actions = [group("Mail")]
    view.input.keyboardPeek(at: Point(x: 1, y: 1))
    for key in [ViewInput.Key.down, .open] { view.input.keyPressed(key) }
    _ = take()
    view.item?.actions = [view.action("Like"), group("Erase", "Mail")]
    view.input.keyPressed(.open)
    #expect(take() == ["change 0.0 true", "actions Erase Mail <Share", "highlight 1", "dismiss", "ran Mail"])
  }

  @Test func actionsAndTheSourceMayComeAndGoWhileThePreviewShows() {
    view.peek()
    view.item?.sourceRect = Rect(x: 7, y: 0, width: 9, height: 9)
    view.item?.actions.append(view.action("Like"))
    daemon.pan(dy: -10)
    view.item?.actions = []
    view.release()
    view.item?.sourceRect = nil
    #expect(
      take() == ["change 7.0 false", "change 7.0 true", "actions Like", "change 7.0 false", "actions ", "dismiss"])
  }

  @Test func aMenuThatIsEmptiedFromACallbackGoes() {
    view.item = Preview(menu: [view.action("New")])
    view.controller.rowAtPoint = { [weak view] _ in
      view?.item?.actions = []
      return 0
    }
    view.peek()
    daemon.pan(dy: 5)
    #expect(take() == ["change 0.0 false", "dismiss"])
  }

  @Test func aMenuFollowsTheFingerFromWhereThePointerFroze() {
    var heights: [Double] = []
    view.item = Preview(menu: [view.action("New"), view.action("Search")])
    view.controller.rowAtPoint = {
      heights.append($0.y)
      return Int($0.y / 50) - 3
    }
    view.peek()
    daemon.pan(dy: 10)
    view.input.pointerMoved(to: Point(x: 200, y: 170))
    daemon.pan(dy: 20)
    view.input.pointerMoved(to: Point(x: 200, y: 170))
    view.release()
    #expect(heights == [160, 170, 230])
    #expect(take() == ["highlight 0", "highlight 1", "dismiss", "ran Search"])
  }
}
