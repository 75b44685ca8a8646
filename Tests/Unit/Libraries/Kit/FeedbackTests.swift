import PeekPopKit
import Testing

struct FeedbackTests {
  let view = SampleView()

  static let cascades: [([FeedbackAnswer], [Feedback])] = [
    ([.play([.sound("item"), .visual("item")]), .play([.sound("view")]), .stop], [.sound("item"), .visual("item")]),
    ([.askNext, .play([.sound("view")]), .play([.sound("app")])], [.sound("view")]),
    ([.askNext, .askNext, .play([.sound("app")])], [.sound("app")]),
    ([.askNext, .askNext, .askNext], [.haptic("button-pressed")]),
    ([.stop, .play([.sound("view")]), .askNext], []),
    ([.askNext, .stop, .play([.sound("app")])], []),
    ([.askNext, .askNext, .stop], []),
  ]

  @Test(arguments: cascades)
  func theFirstAnswerFromItemViewAndAppWins(answers: [FeedbackAnswer], expected: [Feedback]) {
    view.item?.feedback = { _ in answers[0] }
    view.controller.feedback = { _ in answers[1] }
    view.daemon.router.feedback = { _ in answers[2] }
    view.peek()
    #expect(view.played == expected)
  }

  @Test func everyStepAsks() {
    var steps: [FeedbackStep] = []
    view.controller.feedback = {
      steps.append($0)
      return .stop
    }
    view.item?.pan = PreviewPan(.scrub(0..<2))
    view.press()
    view.daemon.begin()
    view.daemon.wait(.milliseconds(80))
    view.daemon.pan(dx: 30)
    view.daemon.pop()
    for _ in 0..<2 {
      view.release()
      view.peek()
      view.item = nil
    }
    #expect(steps == [.begin, .peek, .indexChange, .pop, .peek, .cancel, .nothingToPeek])
  }

  @Test func choosingAnActionIsNoCancellation() {
    view.item = Preview(menu: [view.action("New")])
    view.controller.feedback = { .play([.sound("\($0)")]) }
    view.peek()
    view.controller.chooseAction(at: 0)
    #expect(view.played == [.sound("peek")] && view.take() == ["dismiss", "ran New"])
  }
}
