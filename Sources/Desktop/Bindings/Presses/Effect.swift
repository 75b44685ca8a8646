/// What the agent is to do for a press.
package enum Effect: Equatable, Sendable {
  /// Ask the desktop where the press is, and the app what is there.
  case locate(press: Int)
  /// The press has come to a step, whether or not a binding answers it.
  case reach(Step)
  case takeClick
  case run(Binding, Step)
  /// The binding is for this step, but not for what the press is on.
  case skip(Binding, Step)
  /// `force-click` may soon have to define this word.
  case prepare(word: String)
  /// `force-click` shows what the press is on.
  case preview(Subject, Binding, Step)
  /// The finger under a preview has changed its force, or travelled up or down.
  case follow(progress: Double, downMM: Double)
  /// The press has popped under a preview.
  case commit
  /// The desktop is done with the press that was last located.
  case finish(isRelease: Bool)
}

/// What `force-click` can preview.
package enum Subject: Equatable, Sendable {
  case word(String)
  case link(String)
  case file(String)
  case appIcon(id: String)

  package var isAppIcon: Bool { if case .appIcon = self { true } else { false } }

  /// A link and a file have words in them too, and say more.
  init?(_ context: PressContext) {
    let target = context.target
    let found = [
      context.spot?.iconAppID.map(Subject.appIcon), target.file.map(Subject.file), target.link.map(Subject.link),
      target.word.map(Subject.word),
    ]
    guard let first = found.compactMap({ $0 }).first else { return nil }
    self = first
  }
}
