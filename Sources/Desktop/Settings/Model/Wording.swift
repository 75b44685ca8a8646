import PeekPopBindings
import PeekPopCalibration
import PeekPopConfiguration
import PeekPopDetection
import PeekPopProtocol
import PeekPopSystem

// The app's words for values that the terminal calls by their keys.

extension PressTrial.Outcome {
  package var title: String {
    switch self {
    case .peeked: localized("Peek")
    case .popped: localized("Pop")
    default: localized("No Peek")
    }
  }

  package var explanation: String {
    switch self {
    case .peeked: localized("That shows a preview.")
    case .popped: localized("That opens what the preview shows.")
    case .cannotPeek: localized("This device does not peek as it is set.")
    case .noClick: localized("The pad has to click first.")
    case .tooLight: localized("Too light: press on up to the peek mark.")
    case .moved: localized("The finger moved, as in a drag.")
    case .secondFinger: localized("A second finger was down.")
    case .palm: localized("That looked like a palm.")
    case .interrupted: localized("The press was interrupted.")
    case .noRise: localized("Touch lightly first, and then press.")
    case .letGoEarly: localized("Keep still for a little longer.")
    case .tooQuick: localized("Too quick, like a click: hold it for a moment.")
    case .notStill: localized("The finger never stood still.")
    }
  }
}

extension DeviceReport {
  /// What to do before the first press.
  package var invitation: String {
    if peeksByHolding { return localized("Press and keep still to peek.") }
    return localized("Press firmly to peek, and harder to pop.")
  }

  /// What the user should know about the device's prospects. Nil if it works, or they have switched it off.
  package var caution: String? {
    switch outlook {
    case .works, .disabled: nil
    case .needsCalibration: localized("The levels are a guess for this device. Calibrate it to make them fit.")
    case .noPressure: localized("This device cannot tell a firm press from a click. It can peek when you keep still.")
    case .unreachable: localized("A level is out of this device’s reach.")
    case .unsupported: localized("This device is not supported.")
    }
  }
}

extension Sensitivity {
  package var title: String {
    switch self {
    case .light: localized("Light")
    case .medium: localized("Medium")
    case .firm: localized("Firm")
    }
  }
}

extension HapticStrength {
  package var title: String { Sensitivity(rawValue: rawValue)?.title ?? localized("Off") }
}

extension Practice.Step {
  package var title: String {
    switch self {
    case .ordinary: localized("Ordinary Use")
    case .firm: localized("Firm Presses")
    case .hard: localized("Hard Presses")
    }
  }

  package var instructions: String {
    switch self {
    case .ordinary: localized("For twenty seconds, click the buttons, drag the sliders and scroll, as you always do.")
    case .firm:
      localized("With one finger, press as you would for a preview and hold for a second. Do that five times.")
    case .hard: localized("Press clearly harder, as you would to open what you see. Do that five times.")
    }
  }

  package func tally(_ count: Int) -> String {
    self == .ordinary
      ? localizedPlural("%s touch", "%s touches", count: count)
      : localizedPlural("%s press", "%s presses", count: count)
  }
}

extension Proposal.Verdict {
  package var title: String {
    switch self {
    case .improvement: localized("Better Levels Found")
    case .alreadyRight: localized("Nothing to Change")
    case .noBetter, .worseThanBuiltIn, .overlap: localized("No Better Levels Found")
    }
  }

  package var explanation: String {
    switch self {
    case .improvement: localized("Your presses were replayed with the present levels and with the new ones.")
    case .alreadyRight: localized("The present levels got all of this right.")
    case .noBetter: localized("Try again, with a clearer difference between the steps.")
    case .worseThanBuiltIn: localized("The built-in levels do better than any calibration.")
    case .overlap: localized("Your firm presses were no harder than your ordinary use. Try again with firmer ones.")
    }
  }
}

extension Score {
  package static var titles: [String] {
    [
      localized("False peeks"), localized("Firm presses that peek"), localized("Firm presses that pop"),
      localized("Hard presses that pop"),
    ]
  }

  /// In the order of `titles`.
  package var cells: [String] {
    func share(_ part: Int, _ whole: Int) -> String { localized("%s of %s", "\(part)", "\(whole)") }
    return ["\(falsePeeks)", share(firmPeeks, firmPresses), "\(firmPops)", share(hardPops, hardPresses)]
  }
}

extension CalibrationError {
  package var explanation: String {
    switch self {
    case .noFirmPress: localized("There was no firm press: one finger, held for a moment.")
    case .rangeTooSmall: localized("This device’s pressure goes beyond its range. Use the sensitivity instead.")
    case .noPressure: localized("This device senses no pressure.")
    case .deviceGone: localized("The device has gone.")
    }
  }
}

extension Recipe {
  package var title: String {
    switch self {
    case .forceClick: localized("Preview")
    case .lookUp: localized("Look Up on the Web")
    case .quickLook: localized("Quick Look")
    case .middleClick: localized("Middle Click")
    case .rightClick: localized("Right Click")
    case .sendKey: localized("Press a Key")
    case .nothing: localized("Do Nothing")
    }
  }

  package var explanation: String {
    switch self {
    case .forceClick: localized("Show a word’s meaning, a link’s address or a file’s contents")
    case .lookUp: localized("Send the word that you press on to a website")
    case .quickLook: localized("Open a file in the desktop’s previewer")
    case .middleClick: localized("Open links in a new tab, for example")
    case .rightClick: localized("Open the context menu")
    case .sendKey: localized("Send a key or a shortcut to the app")
    case .nothing: localized("Leave an app alone, such as a game")
    }
  }

  /// Nil for a recipe that takes no argument.
  package var argumentTitle: String? {
    switch self {
    case .lookUp: localized("Web Address")
    case .sendKey: localized("Keys, such as ctrl+w")
    case .forceClick, .quickLook, .middleClick, .rightClick, .nothing: nil
    }
  }

  /// False for those that are for the whole press, whatever `on` says.
  package var hasMoment: Bool { self != .forceClick && self != .nothing }
}

extension Trigger {
  package static var titleOfAction: String { localized("Among a card’s actions") }

  package var title: String {
    switch self {
    case .peek: localized("At the peek")
    case .pop: localized("At the pop")
    case .release: localized("On release")
    case .releaseAfterPeek: localized("On release, if no pop")
    case .releaseAfterPop: localized("On release after a pop")
    }
  }
}
