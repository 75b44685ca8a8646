import CGTK
import PeekPopGLib
import PeekPopKit

extension Widget {
  func play(_ feedback: Feedback) {
    switch feedback {
    case .visual(let name): flash(name)
    case .sound(let event): triggerFeedback(event, profile: "full")
    case .haptic(let event): triggerFeedback(event, profile: "quiet")
    }
  }

  private func flash(_ cssClass: String) {
    guard let first = cssClass.first, first != "." else { return }
    addPeekStyles()
    styled(cssClass)
    g_object_ref(raw)
    runLater(milliseconds: 400) {
      gtk_widget_remove_css_class(self, cssClass)
      g_object_unref(raw)
    }
  }
}

/// The app's own connection, which GTK has usually opened by the first feedback. For GTK's thread only.
nonisolated(unsafe) private let sessionBus = try? MessageBus.sharedSession()

/// Asks feedbackd for an event, without waiting. Where feedbackd does not run, nothing happens.
private func triggerFeedback(_ event: String, profile: String) {
  let app = g_application_get_default().flatMap { g_application_get_application_id($0) } ?? g_get_prgname()
  let appID = app.map { String(cString: $0) } ?? "peekpop"
  sessionBus?.triggerFeedback(event, from: appID, profile: profile)
}
