import PeekPopBindings
import PeekPopModel
import PeekPopProtocol

/// Carries out the recipes that show no card, for a binding or for `--do`.
package final class RecipeRunner {
  /// A file manager selects the file a moment after the release.
  private static let selectionDelay: Microseconds = 300_000

  private let launcher: any Launcher
  private let scheduler: any Scheduler
  private var delayedKey: Pending?

  package init(launcher: any Launcher, scheduler: any Scheduler) {
    self.launcher = launcher
    self.scheduler = scheduler
  }

  package func run(
    _ call: RecipeCall, on subjects: [Subject], in appID: String?, desktop: Desktop,
    done: @escaping (RecipeError?) -> Void
  ) {
    let argument = call.argument ?? call.recipe.argument?.standard ?? ""
    do {
      switch call.recipe {
      case .lookUp:
        let lookUp = try LookUp(template: argument)
        guard let word = subjects.compactMap(\.word).first, !word.isEmpty else { return done(nil) }
        launch(.address(lookUp.address(for: word)), on: desktop, done: done)
      case .quickLook: quickLook(subjects, in: appID, on: desktop, done: done)
      case .middleClick: send(.click(.middle), on: desktop, done: done)
      case .rightClick: send(.click(.right), on: desktop, done: done)
      case .sendKey: send(.keys(try KeyChord(argument)), on: desktop, done: done)
      case .forceClick, .nothing: done(nil)
      }
    } catch {
      done(error)
    }
  }

  package func launch(_ launch: Launch, on desktop: Desktop, done: @escaping (RecipeError?) -> Void) {
    desktop.withActivationToken { [launcher] in launcher.launch(launch, token: $0, reply: done) }
  }

  private func send(_ input: SyntheticInput, on desktop: Desktop, done: @escaping (RecipeError?) -> Void) {
    guard let sender = desktop.input else { return done(.noDesktop) }
    sender.send(input, reply: done)
  }

  private func quickLook(
    _ subjects: [Subject], in appID: String?, on desktop: Desktop, done: @escaping (RecipeError?) -> Void
  ) {
    if appID?.lowercased() != "nemo", let file = subjects.compactMap(\.file).first {
      return launcher.showInPreviewer(file, reply: done)
    }
    // Then only the file manager knows the file, and Space is how it is asked. Other apps would type it.
    launcher.checkFileManagerFocus { [self] answer in
      do throws(RecipeError) { guard try answer.get() else { return done(nil) } } catch { return done(error) }
      delayedKey = scheduler.after(Self.selectionDelay) { [self] in
        delayedKey = nil
        run(RecipeCall(.sendKey, argument: "space"), on: [], in: appID, desktop: desktop, done: done)
      }
    }
  }
}
