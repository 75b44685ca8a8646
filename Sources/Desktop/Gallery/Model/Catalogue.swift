/// A place that the pictures show, at every hour.
struct Album {
  let id: String
  let name: String
  let terrain: Landscape.Terrain
  let seed: Double

  static let ridge = Album(id: "ridge", name: "Saw Ridge", terrain: .peaks, seed: 3)
  static let lake = Album(id: "lake", name: "Mirror Lake", terrain: .lake, seed: 8)
  static let dunes = Album(id: "dunes", name: "Long Dunes", terrain: .dunes, seed: 5)
  static let forest = Album(id: "forest", name: "Pine Hollow", terrain: .forest, seed: 2)
  static var all: [Album] { [ridge, lake, dunes, forest] }

  var photos: [Photo] { Hour.allCases.map(at) }

  func at(_ hour: Hour) -> Photo { Photo(album: self, hour: hour) }
}

struct Photo {
  let album: Album
  let hour: Hour

  var id: String { "\(album.id)-\(hour.rawValue)" }
  var title: String { "\(album.name), \(hour.rawValue)" }
  var landscape: Landscape { Landscape(terrain: album.terrain, seed: album.seed, light: hour.light) }
}

struct Account {
  let id: String
  let name: String
  let about: String
  let album: Album

  static let alpine = Account(
    id: "alpineclub", name: "The Alpine Club", about: "Routes, huts and weather above the tree line.", album: .ridge)
  static let rowing = Account(
    id: "boathouse", name: "The Boathouse", about: "On the water before the wind gets up.", album: .lake)
  static let desert = Account(
    id: "dunepost", name: "The Dune Post", about: "A quarterly about sand, and what moves it.", album: .dunes)
  static let rangers = Account(
    id: "pinepark", name: "Pine Hollow Park", about: "Forty trails, open from first light to last.", album: .forest)
  static var all: [Account] { [alpine, rowing, desert, rangers] }
}

/// An entry of the feed. Its caption is `lead`, then the account's name, then `rest`.
struct Post {
  let photo: Photo
  let lead: String
  let account: Account
  let rest: String

  var mention: String { "@" + account.id }
  var caption: String { lead + mention + rest }

  static var feed: [Post] {
    [
      Post(photo: Album.lake.at(.dusk), lead: "Last boat in with ", account: .rowing, rest: ", and not a ripple."),
      Post(
        photo: Album.forest.at(.morning), lead: "The mist lifts over ", account: .rangers,
        rest: " by nine on most days."),
      Post(
        photo: Album.dunes.at(.evening), lead: "On the cover of ", account: .desert, rest: " this autumn, wind and all."
      ),
      Post(
        photo: Album.lake.at(.night), lead: "A moonlit lap from ", account: .rowing, rest: " to the island and back."),
      Post(
        photo: Album.ridge.at(.dawn), lead: "Up at four with ", account: .alpine, rest: ". Cold, steep and worth it."),
      Post(
        photo: Album.ridge.at(.noon), lead: "Clear all day, says ", account: .alpine, rest: ", so take the high route."),
    ]
  }
}
