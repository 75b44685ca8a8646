import PeekPopGLib

/// GNOME Files gives an item's name, and on the session bus the locations of all its tabs. Its path bar tells which
/// of them is shown. A search has no path bar, and its results no path.
struct Nautilus {
  static let appID = "org.gnome.Nautilus"

  let session: MessageBus

  func file(in frame: Accessible, _ test: HitTest) -> String? {
    let path = test.path(from: frame)
    guard let index = path.lastIndex(where: { [.table, .treeTable].contains($0.role) }),
      let name = item(in: path[index], test)?.name, let bar = pathBar(around: path[...index])
    else { return nil }
    let crumbs = descendants(of: bar, withRole: .button).map { descendants(of: $0, withRole: .label).first?.name ?? "" }
    let manager = MessageBus.Object(owner: Self.appID, path: "/org/freedesktop/FileManager1")
    let locations = session.property(of: manager, "org.freedesktop.FileManager1", "OpenLocations", for: frame.errand)
    return Folders().file(named: name, crumbs: crumbs, locations: locations?.children.compactMap(\.string) ?? [])
  }

  private func item(in view: Accessible, _ test: HitTest) -> Accessible? {
    nil
  }

  /// The scrolling part of the nearest tool bar.
  private func pathBar(around path: ArraySlice<Accessible>) -> Accessible? {
    for (ancestor, child) in zip(path, path.dropFirst()).reversed() {
      for sibling in ancestor.listedChildren(atMost: 16) where sibling != child {
        guard let bar = descendants(of: sibling, withRole: .toolBar).first else { continue }
        return descendants(of: bar, withRole: .scrollPane).first
      }
    }
    return nil
  }

  private func descendants(of node: Accessible, withRole role: Role, depth: Int = 0) -> [Accessible] {
    if node.role == role { return [node] }
    guard depth < 16 else { return [] }
    return node.listedChildren(atMost: 64).flatMap { descendants(of: $0, withRole: role, depth: depth + 1) }
  }
}
