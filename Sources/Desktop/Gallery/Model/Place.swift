/// Somewhere to go in the gallery. Its name is what `--open` takes and what a quick action carries.
enum Place {
  enum Page: String, CaseIterable {
    case feed, pan, force, apps

    var title: String { rawValue.prefix(1).uppercased() + rawValue.dropFirst() }

    var icon: String {
      switch self {
      case .feed: "image-x-generic-symbolic"
      case .pan: "object-flip-horizontal-symbolic"
      case .force: "input-touchpad-symbolic"
      case .apps: "view-app-grid-symbolic"
      }
    }
  }

  case page(Page)
  case photo(Photo)
  case account(Account)

  static var all: [Place] {
    Page.allCases.map(Place.page) + Album.all.flatMap(\.photos).map(Place.photo) + Account.all.map(Place.account)
  }

  var name: String {
    switch self {
    case .page(let page): page.rawValue
    case .photo(let photo): "photo/\(photo.id)"
    case .account(let account): "account/\(account.id)"
    }
  }
}
