import PeekPopCommandLine
import PeekPopText

/// Somewhere to go in the gallery. Its name is what `--open` takes and what a quick action carries.
enum Place {
  enum Page: String, CaseIterable {
    case feed, pan, force, apps

    var title: String { rawValue.prefix(1).uppercased() + rawValue.dropFirst() }
  }

  case page(Page)
  case photo(Photo)
  case account(Account)

  init(named name: String) throws(UsageError) {
    let all =
      Page.allCases.map(Place.page) + Album.all.flatMap(\.photos).map(Place.photo) + Account.all.map(Place.account)
    guard let place = all.first(where: { $0.name == name }) else {
      throw UsageError(unknown("place", name, known: all.map(\.name)))
    }
    self = place
  }

  var name: String {
    switch self {
    case .page(let page): page.rawValue
    case .photo(let photo): "photo/\(photo.id)"
    case .account(let account): "account/\(account.id)"
    }
  }
}
