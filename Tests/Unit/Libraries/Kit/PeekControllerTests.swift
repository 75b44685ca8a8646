import PeekPopKit
import Testing

struct PeekControllerTests {
  let view = SampleView()
  var daemon: ScriptedDaemon { view.daemon }

  private func addActions() {
    let group = PreviewAction("Share", children: [view.action("Mail"), PreviewAction("Empty", children: [])])
    view.item?.actions = [view.action("Like"), group]
  }

  private func addPan(_ mode: PreviewPan.Mode, to view: SampleView) {
    var pan = PreviewPan(mode)
    pan.onBegin = { [weak view] in view?.note("begin \($0.index)") }
    pan.onIndexChange = { [weak view] in view?.note("index \($0.index)") }
    pan.onEnd = { [weak view] in view?.note("end \($0.index) \($0.percentage)") }
    view.item?.pan = pan
  }

  private func takeAllButCommits() -> [String] { view.take().filter { !$0.hasPrefix("commit") } }

  @Test func theFirstSourceThatTakesThePointWins() {
    let name = Rect(x: 150, y: 90, width: 100, height: 20)
    var shown: [(String?, Rect?)] = []
    view.item = nil
    view.controller.addSource { request in
      name.contains(request.point) ? Preview(size: Size(width: 1, height: 1), sourceRect: name) { _ in "name" } : nil
    }
    view.controller.addSource { _ in Preview(size: Size(width: 1, height: 1)) { _ in "rest" } }
    view.controller.onUpdate = { if case .show(let content, _, let source, _) = $0 { shown.append((content, source)) } }
    for x in [200.0, 250] {
      view.peek(x: x)
      view.release()
    }
    #expect(shown.map(\.0) == ["name", "rest"] && shown.map(\.1) == [name, nil])
  }

  @Test func aPreviewResizesOnlyWhileItShows() {
    view.peek()
    view.item?.size.width = 500
    view.release()
    view.item?.size.width = 600
    #expect(view.take() == ["resize 500.0", "dismiss"])
  }

  @Test func contentMayCancelWhileItIsMade() {
    view.item = Preview(size: Size(width: 1, height: 1)) { [controller = view.controller] _ in
      controller.cancel()
      return "photo"
    }
    view.press()
    daemon.pop()
    #expect(view.take() == ["show photo", "dismiss"])
  }

  @Test func panningUpRevealsActionsThatOutlastTheReleaseAndIgnoreAPop() {
    addActions()
    view.peek()
    daemon.pan(dy: -9.9)
    #expect(takeAllButCommits().isEmpty)
    daemon.pan(dy: -10)
    daemon.pop()
    view.release()
    daemon.wait(.seconds(5))
    #expect(takeAllButCommits() == ["actions Like Share"])
    for row in [7, -1, 1, 0, 0] { view.controller.chooseAction(at: row) }
    #expect(view.take() == ["actions Mail <Share", "dismiss", "ran Mail"])
  }

  @Test func withoutActionsPanningUpPinsNothing() {
    view.peek()
    daemon.pan(dy: -30)
    view.release()
    #expect(takeAllButCommits() == ["dismiss"])
  }

  @Test func theKeyboardReachesActionsAndGroups() {
    addActions()
    view.input.keyboardPeek(at: Point(x: 1, y: 1))
    for key in [ViewInput.Key.down, .down, .right, .left, .up, .open] { view.input.keyPressed(key) }
    #expect(
      view.take() == [
        "show photo", "actions Like Share", "highlight 0", "highlight 1", "actions Mail <Share", "highlight 0",
        "actions Like Share", "highlight 1", "highlight 0", "dismiss", "ran Like",
      ])
  }

  @Test func theKeyboardPansAndOpens() {
    addPan(.neighbours(0..<3, from: 1), to: view)
    view.input.keyboardPeek(at: Point(x: 200, y: 1))
    for key in [ViewInput.Key.right, .right, .open] { view.input.keyPressed(key) }
    #expect(view.take() == ["show photo", "2 of 3", "begin 1", "3 of 3", "index 2", "end 2 1.0", "leave", "open"])
  }

  @Test func aTouchpadPansBySixtyMillimetresToTheWidth() {
    addPan(.scrub(0..<5), to: view)
    view.peek(x: 160)
    view.input.pointerMoved(to: Point(x: 360, y: 100))
    daemon.pan(dx: 15)
    daemon.pop()
    #expect(takeAllButCommits() == ["3 of 5", "index 2", "end 2 0.5", "leave", "open"])
  }

  @Test func aTouchscreenPansByTheToolkitsPosition() {
    let screen = SampleView(ScriptedDaemon(kind: .touchscreen))
    addPan(.scrub(0..<5), to: screen)
    screen.peek(x: 160)
    screen.daemon.pan(dx: 30)
    screen.input.pointerMoved(to: Point(x: 210, y: 100))
    screen.release()
    #expect(screen.take() == ["commit 0.0", "2 of 5", "index 1", "end 1 0.25", "dismiss"])
  }

  @Test func slidingToAMenusRowAndLettingGoRunsIt() {
    view.item = Preview(menu: [view.action("New"), view.action("Search")])
    view.controller.rowAtPoint = { Int($0.y / 50) - 3 }
    view.peek()
    for y in [120.0, 160, 170, 210] { view.input.pointerMoved(to: Point(x: 200, y: y)) }
    view.release()
    #expect(view.take() == ["highlight 0", "highlight 1", "dismiss", "ran Search"])
  }

  @Test func aMenuStaysIfTheFingerLiftsBesideItAndRunsNothingIfCancelled() {
    view.item = Preview(menu: [view.action("New")])
    view.peek()
    view.release()
    #expect(view.input.isPeeking)
    view.controller.rowAtPoint = { _ in 0 }
    view.peek()
    view.input.pointerMoved(to: Point(x: 0, y: 0))
    daemon.disconnect()
    view.input.pointerUp()
    #expect(view.take() == ["highlight 0", "dismiss"])
  }

  @Test func anEmptyMenuDeclines() {
    view.item = Preview(menu: [])
    view.peek()
    #expect(!view.input.isPeeking && !daemon.isClaimed)
  }
}
