import PeekPopModel
import PeekPopSystem

struct LinkPreview: PreviewProvider {
  /// A web page chooses its links, so those that would run a script, a local file or another app stay closed.
  private static let webSchemes = ["http", "https"]

  /// The host stands alone at the top, as the rest of an address can be made to look like any other.
  func draft(for request: CardRequest) -> Draft? {
    guard let link = request.subject.link else { return nil }
    let address = WebAddress(link)
    let isMail = address.scheme == "mailto"
    var card = Card(
      .link, title: address.host ?? (isMail ? localized("Email") : localized("Link")),
      icon: isMail ? "mail-unread-symbolic" : "web-browser-symbolic", paragraphs: [.init(.code, address.text)])
    if !isMail && !Self.webSchemes.contains(address.scheme) {
      card.paragraphs.append(.init(.note, localized("Only web and email links are opened.")))
    } else if !isMail && address.host == nil {
      card.paragraphs.append(.init(.note, localized("This address has no valid host, so it is not opened.")))
    } else {
      card.action = .launch(.address(address.text))
      card.canFetch = !isMail && !request.mayFetch
    }
    guard request.mayFetch, !isMail, card.action != nil else { return Draft(card) }
    return Draft(card) { [plain = card, address = address.text] isWanted in
      var card = plain
      PageSummary(request: request, isWanted: isWanted).add(to: &card, from: address)
      return card
    }
  }
}
