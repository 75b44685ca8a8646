import PeekPopProtocol
import PeekPopSystem
import PeekPopText

/// What `force-click` shows at the peek, and what it does at the pop.
package struct PreviewContent: Equatable, Sendable {
  package enum Pop: Equatable, Sendable {
    case show(Popup)
    case open
  }

  /// A web page chooses its links, so those that would run a script, a local file or another app stay closed.
  package static let schemesToOpen = ["http", "https", "mailto"]
  private static let longestAddress = 2000
  private static let linesOfText = 12
  private static let longestLine = 120

  package private(set) var popup: Popup
  package private(set) var pop: Pop?
  /// One for each row of the popup.
  package private(set) var actionIDs: [String] = []

  package init(definition: Popup, full: Popup?) {
    popup = definition
    pop = full.map(Pop.show)
  }

  package init(undefined word: String, hasDictionaries: Bool) {
    let advice = localized("No dictionary is installed. For English, install the package dict-wn.")
    popup = Popup(
      title: word.printable, paragraphs: [.init(.body, hasDictionaries ? localized("No definition found.") : advice)])
  }

  /// The host stands alone at the top, as the rest of an address can be made to look like any other.
  package init(link: String, scheme: String?, host: String?) {
    let opens = scheme.map(Self.schemesToOpen.contains) == true
    let shown =
      link.unicodeScalars.count > Self.longestAddress
      ? String(link.unicodeScalars.prefix(Self.longestAddress)) + "…" : link
    popup = Popup(
      title: host?.printable ?? (scheme == "mailto" ? localized("Email") : localized("Link")),
      icon: scheme == "mailto" ? "mail-unread-symbolic" : "web-browser-symbolic",
      paragraphs: [.init(.code, shown.printable)]
        + (opens ? [] : [.init(.note, localized("Only web and email links are opened."))]))
    pop = opens ? .open : nil
  }

  package init(file name: String, details: [String], icon: String?, thumbnail: String?, text: String?) {
    let lines = text?.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).prefix(Self.linesOfText)
    let head = lines?.map { String($0.prefix(Self.longestLine)).printableLines }.joined(separator: "\n") ?? ""
    popup = Popup(
      title: name.printable, subtitle: details.joined(separator: " · "), icon: icon, image: thumbnail,
      paragraphs: thumbnail == nil && !head.trimmed.isEmpty ? [.init(.code, head.trimmed)] : [])
    pop = .open
  }

  /// - Parameter names: Nil if the folder cannot be read.
  package init(folder name: String, icon: String?, names: [String]?) {
    let shown = (names ?? []).prefix(Self.linesOfText).map(\.printable)
    let rest = (names?.count ?? 0) - shown.count
    let paragraphs = [
      Popup.Paragraph(.body, shown.joined(separator: "\n")),
      .init(.note, localizedPlural("and %s more", "and %s more", count: rest)),
    ]
    popup = Popup(
      title: name.printable, subtitle: names.map { localizedPlural("%s item", "%s items", count: $0.count) },
      icon: icon,
      paragraphs: Array(paragraphs.prefix(shown.isEmpty ? 0 : rest > 0 ? 2 : 1)))
    pop = .open
  }

  /// Takes what `peekpopctl actions list --json` prints. Nil if there is no action.
  package init?(actions: [JSONValue]) {
    let usable = actions.filter { $0["id"].string != nil }
    guard !usable.isEmpty else { return nil }
    actionIDs = usable.compactMap { $0["id"].string }
    popup = Popup(
      rows: usable.map {
        .init(
          title: $0["title"].string?.printable ?? "", subtitle: $0["subtitle"].string?.printable,
          icon: $0["icon"].string)
      })
  }
}
