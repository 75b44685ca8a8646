import PeekPopBindings
import PeekPopModel
import PeekPopProtocol

package protocol Scheduler {
  /// On the clock of the daemon's events.
  var now: Microseconds { get }
  func after(_ delay: Microseconds, _ handler: @escaping () -> Void) -> Pending
}

/// Starts other apps. None of them learns anything of the press but what it is to open.
package protocol Launcher {
  func launch(_ launch: Launch, token: String?, reply: @escaping (RecipeError?) -> Void)
  /// The apps that could carry a card's action out, the usual one first.
  func openers(for action: Card.Action?, pressedIn app: String?, reply: @escaping ([Opener]) -> Void) -> Pending
  func showInPreviewer(_ path: String, reply: @escaping (RecipeError?) -> Void)
  /// Whether GNOME Files or Nemo has the focus.
  func checkFileManagerFocus(reply: @escaping (Result<Bool, RecipeError>) -> Void)
}

package protocol SessionDelegate: AnyObject {
  /// The press has come to a step, whether or not a binding answers it.
  func reach(_ step: Step)
  /// Runs the binding's line in the shell. In a dry run it gets the recipes too.
  func run(_ binding: Binding, at step: Step, token: String?)
  /// The binding is for this step, but does not act on this press.
  func skip(_ binding: Binding, at step: Step)
  /// How a recipe has ended. `binding` is nil for a shortcut.
  func finish(_ binding: Binding?, failure: String?)
}

/// All that a session uses. Tests fill it with fakes.
package struct Services {
  package var desktop: () -> Desktop
  package var targets: any TargetSource
  package var pictures: any PictureReader
  /// The most telling first.
  package var detectors: [any Detector]
  package var cards: any CardSource
  package var launcher: any Launcher
  package var scheduler: any Scheduler

  package init(
    desktop: @escaping () -> Desktop, targets: any TargetSource, pictures: any PictureReader, detectors: [any Detector],
    cards: any CardSource,
    launcher: any Launcher, scheduler: any Scheduler
  ) {
    self.desktop = desktop
    self.targets = targets
    self.pictures = pictures
    self.detectors = detectors
    self.cards = cards
    self.launcher = launcher
    self.scheduler = scheduler
  }
}
