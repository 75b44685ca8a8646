import CPeekPop
import PeekPopGLib
import PeekPopKit

extension FeedbackStep {
  /// What a `PeekPopFeedback` says about this step.
  package func answer(in table: Object?) -> FeedbackAnswer {
    guard let table, let step = cValue else { return .askNext }
    let kinds: [(PeekPopFeedbackKind, (String) -> Feedback)] = [
      (PEEKPOP_FEEDBACK_KIND_VISUAL, Feedback.visual), (PEEKPOP_FEEDBACK_KIND_SOUND, Feedback.sound),
      (PEEKPOP_FEEDBACK_KIND_HAPTIC, Feedback.haptic),
    ]
    var chosen: [Feedback] = []
    for (kind, make) in kinds {
      var name: UnsafePointer<CChar>?
      guard peekpop_feedback_lookup(table.opaque, step, kind, &name) != 0 else { return .askNext }
      if let name { chosen.append(make(String(cString: name))) }
    }
    return .play(chosen)
  }

  /// What the app's table says about this step.
  package var appAnswer: FeedbackAnswer { answer(in: Object(peekpop_feedback_get_default()?.raw)) }

  private var cValue: PeekPopStep? {
    switch self {
    case .begin: PEEKPOP_STEP_BEGIN
    case .peek: PEEKPOP_STEP_PEEK
    case .pop: PEEKPOP_STEP_POP
    case .indexChange: PEEKPOP_STEP_INDEX_CHANGE
    case .cancel: PEEKPOP_STEP_CANCEL
    case .nothingToPeek: PEEKPOP_STEP_NOTHING_TO_PEEK
    }
  }
}
