import PeekPopGLib
import Testing

@testable import PeekPopTargets

private func answer(from layout: WindowLayout, to method: String, _ argument: Variant, appSays text: String) -> String?
{
  layout.answer(to: method, [argument], of: MessageBus.Object(owner: ":1.1", path: "/a")) { .string(text) }?.string
}

@Test func whatWasLearntOfALayoutAnswersTheSameQuestionOnce() {
  let layout = WindowLayout()
  _ = answer(from: layout, to: "GetExtents", .uint32(1), appSays: "before")
  layout.isLearning = false
  let answers = [0, 1, 1].map { answer(from: layout, to: "GetExtents", .uint32($0), appSays: "now") }
  #expect(answers == ["now", "before", "now"])
}

@Test(arguments: ["GetText", "Get"])
func noTextIsKeptWithALayout(method: String) {
  let layout = WindowLayout()
  _ = answer(from: layout, to: method, .string("Name"), appSays: "before")
  layout.isLearning = false
  #expect(answer(from: layout, to: method, .string("Name"), appSays: "now") == "now")
}
