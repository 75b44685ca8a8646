import PeekPopBindings
import PeekPopModel
import PeekPopSystem

import struct PeekPopKit.PreviewAction

/// What can be done with a card, besides its pop.
struct CardActions {
  enum Effect {
    case launch(Launch)
    case copy(Clipping)
    case fetch
    case run(Binding)
  }

  private static let mostApps = 8
  private static let mostMeanings = 6
  private static let searchEngine = try? LookUp(template: "https://duckduckgo.com/?q=%s")

  let card: Card
  let subject: Subject
  let appID: String?
  /// The apps for its pop, the usual one first.
  let openers: [Opener]
  let own: [Binding]
  let perform: (Effect) -> Void

  var all: [PreviewAction] { builtIn + own.map { action($0.title ?? $0.name, "system-run", .run($0)) } }

  private var builtIn: [PreviewAction] {
    switch subject {
    case .file(let path): actions(onFile: path)
    case .link(let link): actions(onLink: link)
    case .word(let term): actions(onWord: term)
    case .value: [copy(.text((card.kind == .measure ? card.paragraphs.first?.text : card.title) ?? ""))]
    case .appIcon: []
    }
  }

  private func actions(onFile path: String) -> [PreviewAction] {
    let apps = openers.prefix(Self.mostApps).map { app in
      var action = PreviewAction(app.name) { [perform] in perform(.launch(.fileInApp(path, app: app.id))) }
      action.icon = app.icon
      return action
    }
    var openWith = PreviewAction(localized("Open With"), children: apps)
    openWith.icon = "document-open-symbolic"
    let download = card.canFetch ? [action(localized("Download for a Preview"), "folder-download", .fetch)] : []
    return download + [
      openWith, copy(.file(path)), action(localized("Show in Folder"), "folder-open", .launch(.showInFolder(path))),
    ]
  }

  private func actions(onLink link: String) -> [PreviewAction] {
    var actions = card.canFetch ? [action(localized("Show Page"), "view-reveal", .fetch)] : []
    guard case .launch(.address(let address)) = card.action else { return [copy(.text(link))] }
    actions.append(copy(.text(address)))
    if openers.first?.hasPrivateWindows == true {
      let launch = Launch.link(address, pressedIn: appID, isPrivate: true)
      actions.append(action(localized("Open in a Private Window"), "view-conceal", .launch(launch)))
    }
    return actions
  }

  private func actions(onWord term: Term) -> [PreviewAction] {
    let word = card.title ?? term.text
    let meanings = card.paragraphs.filter { $0.style == .body }.prefix(Self.mostMeanings).map(\.text)
    let flashcard = Launch.flashcard(word: word, meanings: meanings, sentence: term.passage.sentence)
    let search = Self.searchEngine.map { Launch.address($0.address(for: word)) }
    return [
      copy(.text(word)),
      action(localized("Speak"), "audio-volume-high", .launch(.speech(word, language: card.language))),
      card.kind == .word ? action(localized("Save"), "document-save", .launch(flashcard)) : nil,
      search.map { action(localized("Search the Web"), "system-search", .launch($0)) },
    ].compactMap { $0 }
  }

  private func copy(_ clipping: Clipping) -> PreviewAction { action(localized("Copy"), "edit-copy", .copy(clipping)) }

  private func action(_ title: String, _ icon: String, _ effect: Effect) -> PreviewAction {
    var action = PreviewAction(title) { [perform] in perform(effect) }
    action.icon = icon + "-symbolic"
    return action
  }
}
