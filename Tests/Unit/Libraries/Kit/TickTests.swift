import PeekPopKit
import Testing

/// Haptic feedback on a pad that ticks.
struct TickTests {
  let view = SampleView(ScriptedDaemon(ticks: true))

  @Test func thePeekAndThePopTickOnceEach() {
    view.peek()
    #expect(view.daemon.tickCount == 1)
    view.daemon.pop()
    #expect(view.daemon.tickCount == 2 && view.played.isEmpty)
  }

  @Test func aScrubHasADetentAtEachIndex() {
    view.item?.pan = PreviewPan(.scrub(0..<4))
    view.peek(x: 40)
    let counts = [5.0, 13, 14, 25, 13].map { millimetres in
      view.daemon.pan(dx: millimetres)
      return view.daemon.tickCount
    }
    #expect(counts == [1, 2, 2, 3, 4] && view.played.isEmpty)
  }

  @Test func aStepWithTwoHapticsTicksOnceAndKeepsItsSound() {
    view.controller.feedback = { $0 == .begin ? .play([.haptic("a"), .sound("b"), .haptic("c")]) : .stop }
    view.press()
    view.daemon.begin()
    view.daemon.wait(.milliseconds(80))
    #expect(view.daemon.tickCount == 1 && view.played == [.sound("b")])
  }

  @Test func aSilencedPressNeverTicksAndTheNextOneDoes() {
    view.item?.pan = PreviewPan(.scrub(0..<4))
    view.input.silencesPad = true
    view.peek(x: 40)
    view.daemon.pan(dx: 25)
    view.daemon.pop()
    #expect(view.daemon.isClaimed && view.daemon.tickCount == 0 && view.played.isEmpty)
    view.release()
    view.input.silencesPad = false
    view.peek()
    #expect(view.daemon.tickCount == 1)
  }

  @Test func aViewThatDeclinesSilencesNothing() {
    view.item = nil
    view.input.silencesPad = true
    view.peek()
    #expect(view.daemon.tickCount == 1)
  }

  @Test func withoutAPressTheToolkitPlaysTheHaptic() {
    view.input.keyboardPeek(at: Point(x: 1, y: 1))
    #expect(view.daemon.tickCount == 0 && view.played == [.haptic("button-pressed")])
  }
}
