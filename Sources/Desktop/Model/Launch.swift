/// Something that another program is to open or do.
package enum Launch: Equatable, Sendable {
  case address(String)
  /// It opens in the app where it was pressed, if that is a browser.
  case link(String, pressedIn: String?, isPrivate: Bool)
  /// The type chooses the app, so the file is not judged a second time.
  case file(String, type: String)
  case fileInApp(String, app: String)
  case showInFolder(String)
  /// The text of an iCalendar file.
  case event(String)
  case quickAction(app: String, id: String)
  case speech(String, language: String?)
  case flashcard(word: String, meanings: [String], sentence: String)

  /// The pop of a link's card, once the app is known.
  package func pressed(in app: String?, on subject: Subject?) -> Launch {
    guard case .address(let address) = self, subject?.link != nil else { return self }
    return .link(address, pressedIn: app, isPrivate: false)
  }
}

/// An app that can open something.
package struct Opener: Equatable, Sendable {
  package let id: String
  package let name: String
  package let icon: String?
  package let hasPrivateWindows: Bool

  package init(id: String, name: String, icon: String? = nil, hasPrivateWindows: Bool = false) {
    self.id = id
    self.name = name
    self.icon = icon
    self.hasPrivateWindows = hasPrivateWindows
  }
}
