import PeekPopGLib

/// What an app has told ahead of time of a window's parts: their roles, states and places, and never their text.
///
/// Each answer serves once, so whoever asks again hears from the app. Only the app's lane uses it.
final class WindowLayout: @unchecked Sendable {
  private struct Question: Hashable {
    let object: MessageBus.Object
    let words: [String]
  }

  private static let topics: Set = [
    "GetRole", "GetState", "GetExtents", "GetChildren", "GetChildAtIndex", "ChildCount", "Parent", "ToolkitName",
    "Version",
  ]

  var isLearning = true
  private var answers: [Question: Variant] = [:]

  func answer(to method: String, _ arguments: [Variant], of object: MessageBus.Object, ask: () -> Variant?) -> Variant?
  {
    let words = [method] + arguments.map { $0.string ?? "\($0.int32 ?? 0) \($0.uint32 ?? 0)" }
    guard words.contains(where: Self.topics.contains) else { return ask() }
    let question = Question(object: object, words: words)
    guard isLearning else { return answers.removeValue(forKey: question) ?? ask() }
    answers[question] = ask()
    return answers[question]
  }
}
