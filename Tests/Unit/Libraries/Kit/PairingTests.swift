import PeekPopKit
import Testing

/// How the daemon's press and the toolkit's become one peek.
struct PairingTests {
  let view = SampleView()
  var daemon: ScriptedDaemon { view.daemon }

  @Test func aFirmPressHintsPeeksAndPops() {
    view.press()
    daemon.begin()
    #expect(daemon.isClaimed)
    daemon.wait(.milliseconds(80))
    daemon.press(to: 0.5)
    #expect(view.takeOvers == 0)
    daemon.peek()
    #expect(view.takeOvers == 1)
    daemon.press(to: 0.25)
    daemon.pop()
    view.release()
    #expect(view.take() == ["hint 0.0", "hint 0.5", "show photo", "commit 0.25", "leave", "open"])
  }

  @Test func aSharpClickDrawsNothingAndKeepsItsClick() {
    view.press()
    daemon.press(to: 0.7)
    daemon.wait(.milliseconds(79))
    view.release()
    daemon.wait(.seconds(1))
    #expect(view.take().isEmpty && view.takeOvers == 0 && view.played.isEmpty)
  }

  @Test func aPressElsewhereIsNeitherClaimedNorShown() {
    daemon.pop()
    #expect(!daemon.isClaimed && view.requests.isEmpty && view.take().isEmpty)
  }

  @Test(arguments: [(100, true), (101, false)])
  func aBeginWaitsBrieflyForTheToolkit(milliseconds: Int, pairs: Bool) {
    daemon.begin()
    daemon.wait(.milliseconds(milliseconds))
    view.press()
    daemon.peek()
    #expect(view.input.isPeeking == pairs && daemon.isClaimed == pairs)
  }

  @Test func aPeekThatOvertookTheToolkitStillShows() {
    daemon.peek()
    view.press()
    daemon.wait(.zero)
    #expect(view.take() == ["show photo"])
  }

  @Test func anOldPressIsHitTestedWhereItWentDown() {
    view.press(x: 20)
    view.input.pointerMoved(to: Point(x: 90, y: 100))
    daemon.wait(.seconds(60))
    daemon.peek()
    #expect(view.requests.map(\.point.x) == [20] && view.take() == ["show photo"])
  }

  @Test(arguments: [(99, ["leave", "open"]), (100, ["dismiss"])])
  func aReleaseWaitsBrieflyForAPop(milliseconds: Int, expected: [String]) {
    view.peek()
    view.input.pointerUp()
    daemon.wait(.milliseconds(milliseconds))
    daemon.pop()
    #expect(view.take() == expected)
  }

  @Test func aLongPressPeeksAndADaemonPressContinuesIt() {
    view.press()
    daemon.wait(.milliseconds(499))
    #expect(view.take().isEmpty)
    daemon.wait(.milliseconds(1))
    #expect(view.take() == ["show photo"] && view.takeOvers == 1)
    daemon.pop()
    #expect(view.take() == ["leave", "open"] && daemon.isClaimed && view.requests.map(\.trigger) == [.longPress])
  }

  @Test func aLongPressOutlastsADaemonPressThatNeverPeeked() {
    view.press()
    daemon.wait(.seconds(1))
    daemon.begin()
    daemon.end(.cancelled(reason: "moved"))
    #expect(view.input.isPeeking)
  }

  @Test func aCancelledPressDoesNotBecomeALongPress() {
    view.press()
    daemon.begin()
    daemon.end(.cancelled(reason: "multitouch"))
    daemon.wait(.seconds(2))
    #expect(view.take().isEmpty)
  }

  @Test func losingTheDaemonDismissesAndTheNextPressWorks() {
    view.peek()
    daemon.disconnect()
    #expect(view.take() == ["dismiss"])
    view.input.pointerUp()
    view.press()
    daemon.peek()
    #expect(view.take() == ["show photo"])
  }

  @Test func theInnerOfNestedViewsWinsUnlessItDeclines() {
    let inner = SampleView(daemon)
    for expected in [[false, true], [true, false]] {
      view.press()
      inner.press()
      daemon.peek()
      #expect([view.input.isPeeking, inner.input.isPeeking] == expected)
      view.release()
      inner.release()
      inner.item = nil
    }
    #expect(!(view.played + inner.played).contains(.visual("peekpop-shake")))
  }

  @Test func aKeyboardPeekGivesWayToAPressOnAnotherView() {
    let other = SampleView(daemon)
    #expect(view.input.keyboardPeek(at: Point(x: 1, y: 1)))
    other.peek()
    #expect(view.take() == ["show photo", "dismiss"] && other.input.isPeeking)
  }
}
