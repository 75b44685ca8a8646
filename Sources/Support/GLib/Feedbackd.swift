/// The service that drives a phone's motor and plays its button sounds.
package enum Feedbackd {
  package static let name = "org.sigxcpu.Feedback"
}

extension MessageBus {
  /// Tells whether feedbackd runs.
  package func findFeedbackd(reply: @escaping (Bool) -> Void) {
    call(Self.daemon, Self.daemon.owner, "NameHasOwner", [.string(Feedbackd.name)]) {
      reply((try? $0.get())?[0]?.bool == true)
    }
  }

  /// Has feedbackd play an event once. One that is only installed is not started: on a laptop it would have nothing
  /// to play, and the agent would leave its own sound to it.
  ///
  /// - Parameter profile: feedbackd plays no louder than this, nor than the user's own profile.
  package func triggerFeedback(
    _ event: String, from appID: String, profile: String? = nil, reply: @escaping (Reply) -> Void = { _ in }
  ) {
    let hints = Variant.dictionary(profile.map { ["profile": .string($0)] } ?? [:])
    let playOnce = Variant.int32(-1)
    call(
      Object(owner: Feedbackd.name, path: "/org/sigxcpu/Feedback"), Feedbackd.name, "TriggerFeedback",
      [.string(appID), .string(event), hints, playOnce], timeoutMilliseconds: 2000, reply: reply)
  }
}
