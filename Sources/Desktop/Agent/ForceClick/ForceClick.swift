import PeekPopBindings
import PeekPopGLib

/// The `force-click` recipe: a popup at the peek, and at the pop or the release what that popup offers.
final class ForceClick {
  private final class Preview {
    let subject: Subject
    let binding: Binding
    let step: Step
    /// Nil until it is loaded.
    var content: PreviewContent?
    var menu: MenuChoice?
    var hasPopped = false

    init(subject: Subject, binding: Binding, step: Step) {
      self.subject = subject
      self.binding = binding
      self.step = step
    }
  }

  private let desktop: DesktopSession
  private let commands: CommandRunner
  private let failures: FailureNotices
  private let loader = PreviewLoader()
  private var preview: Preview?

  init(desktop: DesktopSession, commands: CommandRunner, failures: FailureNotices) {
    self.desktop = desktop
    self.commands = commands
    self.failures = failures
  }

  func prepare(for word: String) { loader.prepare(word) }

  func preview(_ subject: Subject, for binding: Binding, at step: Step) {
    guard let shell = desktop.shell else { return failures.report("force-click \(RecipeError.noShell)", of: binding) }
    let preview = Preview(subject: subject, binding: binding, step: step)
    self.preview = preview
    // An icon keeps its click unless the app turns out to have actions.
    if binding.takesClick && !subject.isAppIcon { shell.takeClick() }
    loader.load(subject) { [self] result in
      guard self.preview === preview else { return }
      do { if let content = try result.get() { show(content, of: preview, on: shell) } } catch {
        failures.report("\(error)", of: binding)
      }
    }
  }

  func follow(progress: Double, downMM: Double) {
    guard let preview, preview.content != nil else { return }
    if preview.menu != nil { return choose { $0.travel(downMM: downMM) } }
    if !preview.hasPopped { desktop.shell?.setProgress(progress) }
  }

  func commit() {
    guard let preview, let shell = desktop.shell else { return }
    preview.hasPopped = true
    switch preview.content?.pop {
    case .show(let popup):
      shell.show(popup) { _ in }
    case .open:
      shell.hidePopup()
      commands.startApp(for: preview.binding, at: preview.step)
    case nil:
      break
    }
  }

  func finish(isRelease: Bool) {
    loader.forget()
    guard let preview = preview.take(), isRelease, case .appIcon(let app) = preview.subject,
      let row = preview.menu?.row, let action = preview.content?.actionIDs[row]
    else { return }
    let words = [pathOfProgram("peekpopctl"), "actions", "run", "--", app, action]
    commands.startApp(for: preview.binding, at: preview.step, running: words)
  }

  private func show(_ content: PreviewContent, of preview: Preview, on shell: any Shell) {
    if preview.content == nil {
      if preview.subject.isAppIcon { shell.takeClick() }
      shell.onPointAtRow = { [unowned self] row in choose { $0.point(at: row) } }
      shell.show(content.popup) { isAbove in
        if !content.actionIDs.isEmpty { preview.menu = MenuChoice(rowCount: content.actionIDs.count, isAbove: isAbove) }
      }
    }
    preview.content = content
    if preview.hasPopped { commit() }
  }

  private func choose(_ change: (inout MenuChoice) -> Void) {
    guard var menu = preview?.menu else { return }
    change(&menu)
    if menu.row != preview?.menu?.row { desktop.shell?.highlight(row: menu.row) }
    preview?.menu = menu
  }
}
