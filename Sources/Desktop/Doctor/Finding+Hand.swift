import PeekPopProtocol
import PeekPopSystem
import PeekPopText

extension DeviceReport {
  /// What the levels have learnt, as a sentence.
  package var handInWords: String {
    guard let hand else { return localized("The levels do not learn, since they are set or no force is sensed.") }
    guard let force = hand.force else { return localized("The levels are still learning your hand.") }
    guard let peek = hand.peek else { return localized("You click and drag at up to %s, clear of the peek.", force) }
    return localized("You click and drag at up to %s, so the peek has risen to %s.", force, peek)
  }
}

extension Finding {
  static func aboutHands(_ survey: DeviceSurvey) -> [Finding] {
    survey.devices.flatMap { report -> [Finding] in
      let command = { "peekpopctl hand \($0 as String) --device \(report.device.id)" }
      let text = "\(report.device.name): \(report.handInWords)"
      let learned = report.hand.map {
        $0.peek == nil ? Finding(.ok, text) : Finding(.note, text, remedy: command("forget"))
      }
      let offer = report.lowerPeek.map {
        Finding(
          .note,
          "\(report.device.name): Your presses keep stopping just short of a peek. They would reach one at \($0).",
          remedy: command("lower"))
      }
      return [learned, offer].compactMap { $0?.withoutBanner }
    }
  }
}
