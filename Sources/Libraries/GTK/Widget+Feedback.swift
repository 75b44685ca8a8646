import CGTK
import PeekPopGLib
import PeekPopKit

extension Widget {
  func play(_ feedback: Feedback) {
    switch feedback {
    case .visual(let name): flash(name)
    case .sound(let event): FeedbackCall(event: event, profile: "full").send()
    case .haptic(let event): FeedbackCall(event: event, profile: "quiet").send()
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

/// Asks feedbackd for an event, without waiting. Where there is no feedbackd, nothing happens.
private struct FeedbackCall {
  let event: String
  /// feedbackd plays no louder than this, nor than the user's own profile.
  let profile: String

  func send() {
    let connected: GAsyncReadyCallback = { _, result, data in
      defer { releaseUserData(data) }
      guard let bus = g_bus_get_finish(result, nil) else { return }
      UserData<FeedbackCall>.value(of: data)?.send(on: bus)
      g_object_unref(bus.raw)
    }
    g_bus_get(G_BUS_TYPE_SESSION, nil, connected, UserData.retain(self))
  }

  private func send(on bus: OpaquePointer) {
    let app = g_application_get_default().flatMap { g_application_get_application_id($0) } ?? g_get_prgname()
    let hints = g_variant_dict_new(nil)
    defer { g_variant_dict_unref(hints) }
    g_variant_dict_insert_value(hints, "profile", g_variant_new_string(profile))
    let playOnce = g_variant_new_int32(-1)
    let appID = g_variant_new_string(app.map { String(cString: $0) } ?? "peekpop")
    let arguments = g_variant_new_tuple([appID, g_variant_new_string(event), g_variant_dict_end(hints), playOnce], 4)
    g_dbus_connection_call(
      bus, "org.sigxcpu.Feedback", "/org/sigxcpu/Feedback", "org.sigxcpu.Feedback", "TriggerFeedback", arguments, nil,
      .init(rawValue: 0), -1, nil, nil, nil)
  }
}
