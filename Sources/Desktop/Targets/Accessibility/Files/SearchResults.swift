/// The results of a search in GNOME Files, which does not say in which folder it has searched. It keeps a watch on
/// that folder, though, and the results have to be there.
struct SearchResults {
  struct Item: Equatable {
    let name: String
    /// The folder that a list gives below the name, from the searched one or absolute. Nil in a grid.
    var place: String?
  }

  let pressed: Item
  let others: [Item]
  /// The inodes of the folders that the app watches.
  let watched: Set<UInt64>

  func file(on disk: Folders) -> String? {
    guard !others.contains(pressed) else { return nil }
    if let place = pressed.place, place.hasPrefix("/") { return Folders.path(of: pressed.name, in: place) }
    var roots: Set = [disk.home]
    for (top, depth) in [(disk.home, 8), ("/", 4)] {
      _ = disk.walk(top, depth: depth, folders: 2000) { _, entry in
        if entry.isFolder && watched.contains(entry.inode) { roots.insert(entry.path) }
      }
    }
    let items = [pressed] + others.filter { $0.place?.hasPrefix("/") != true }.prefix(6)
    var files: [String: Set<String>] = [:]
    // Where all results fit below a folder, a search from further up would have shown the same ones.
    for root in roots.sorted(by: { $0.count > $1.count })
    where pressed.place != nil || !files.keys.contains(where: { $0.hasPrefix(root + "/") }) {
      let found = paths(of: items, below: root, on: disk)
      if !found.isEmpty && !found.contains([]) { files[root] = found[0] }
    }
    return Set(files.values.joined()).only
  }

  /// For each item, the files that it may be. Nothing if there are too many folders to tell.
  private func paths(of items: [Item], below root: String, on disk: Folders) -> [Set<String>] {
    guard pressed.place == nil else {
      return items.map { item in
        let names = (item.place ?? "").split(separator: "/").map(String.init) + [item.name]
        return Set([Folders.path(of: names, in: root)].compactMap { $0 }.filter(disk.exists))
      }
    }
    var found = Dictionary(items.map { ($0.name, Set<String>()) }) { first, _ in first }
    let isWhole = disk.walk(root, depth: 64, folders: 20_000) { name, entry in found[name]?.insert(entry.path) }
    return isWhole ? items.map { found[$0.name] ?? [] } : []
  }
}
