import PeekPopGLib
import PeekPopModel

/// GNOME Files gives an item's name, and on the session bus the locations of all its tabs. Its path bar tells which
/// of them is shown. A search has no path bar.
struct NautilusReader: AppReader {
  private static let appID = "org.gnome.Nautilus"
  /// The space above and left of the items, from Files' style sheet.
  private static let gridPadding = Pixel(18, 18)
  private static let listPadding = Pixel(24, 16)
  /// A row's expander is wider than this if it also indents the row.
  private static let widestExpander = 24

  let name = "the GNOME Files reader"

  func knows(_ app: AppIdentity) -> Bool { app.id == Self.appID }

  /// Its windows have GNOME Shell's process id, as it gets its Wayland connection from there.
  func process(behind window: AppWindow, apps: AppDirectory, task: BackgroundTask) -> Int32? {
    window.appID == Self.appID ? apps.session(for: task)?.process(behind: Self.appID) : nil
  }

  func learnLayout(_ probe: Probe) {
    guard let (_, toolBar, items, _) = parts(at: probe) else { return }
    _ = pathBar(in: toolBar, of: probe).map(buttons)
    for item in items { _ = item.extents }
  }

  func read(_ probe: Probe) throws(Miss) -> Reading {
    guard let (view, toolBar, items, point) = parts(at: probe),
      let item = items.first(where: { $0.extents?.contains(point) == true }),
      // Its place may be from the start of the press. If the view has scrolled since, it may show another file.
      item.extents?.contains(point) == true
    else { throw Miss("there is no file at the pointer") }
    let isList = view.role == .treeTable
    let crumbs = (pathBar(in: toolBar, of: probe).map(buttons) ?? []).map { $0?.name ?? "" }
    let session = probe.apps.session(for: view.task)
    let manager = MessageBus.Object(owner: Self.appID, path: "/org/freedesktop/FileManager1")
    let open = session?.property(of: manager, "org.freedesktop.FileManager1", "OpenLocations")
    let locations = open?.children.compactMap(\.string) ?? []

    if crumbs.isEmpty, locations.contains(where: { $0.hasPrefix(Folders.searchScheme) }),
      let process = session?.process(behind: Self.appID)
    {
      let label = item.name
      // In a grid, only a result of the same name is a danger.
      let others = items.filter { $0 != item }
      let telling = others.prefix(6) + (isList ? [] : others.dropFirst(6).filter { $0.name == label })
      let results = SearchResults(
        pressed: result(item, inList: isList), others: telling.map { result($0, inList: isList) },
        watched: Folders.inodesWatched(by: process))
      return Reading(.file(try Folders.search(in: "search", for: view.task, results.file)), by: self)
    }
    guard let names = isList ? names(ofRow: item, among: items) : item.name.map({ [$0] }) else {
      throw Miss("there is no file at the pointer")
    }
    let file = try Folders.search(in: crumbs.joined(separator: "/"), for: view.task) {
      $0.file(at: names, crumbs: crumbs, locations: locations)
    }
    return Reading(.file(file), by: self)
  }

  /// The point is in the items' own coordinates.
  private func parts(at probe: Probe) -> (view: Accessible, toolBar: Accessible, items: [Accessible], point: Pixel)? {
    let path = GTK4Reader.path(at: probe, downTo: [.table, .treeTable])
    let toolBar = probe.apps.landmark(.toolBar, in: probe.frame) { self.toolBar(around: path) }
    guard let view = path.last, let toolBar, let (items, padding) = items(in: view, at: probe.point) else { return nil }
    return (view, toolBar, items, omitsPadding(toolBar) ? probe.point &- padding : probe.point)
  }

  private func items(in view: Accessible, at point: Pixel) -> (items: [Accessible], padding: Pixel)? {
    let role = view.role
    if role == .table { return (view.listedChildren(atMost: 2048), Self.gridPadding) }
    // Rows scroll under the columns' titles.
    guard role == .treeTable, let list = view.listedChildren(atMost: 8).first(where: { $0.role == .list }),
      let top = list.extents?.y, point.y >= top
    else { return nil }
    return (list.listedChildren(atMost: 2048), Self.listPadding)
  }

  /// The row's name, after those of the expanded folders that it is in.
  private func names(ofRow row: Accessible, among rows: [Accessible]) -> [String]? {
    var names = [row.name ?? ""]
    var indent = indentation(of: row)
    var above = rows.prefix { $0 != row }
    while indent > Self.widestExpander {
      guard let earlier = above.popLast() else { return nil }
      let outer = indentation(of: earlier)
      if outer < indent { names.insert(result(earlier, inList: true).name, at: 0) }
      indent = min(indent, outer)
    }
    return names
  }

  private func result(_ item: Accessible, inList: Bool) -> SearchResults.Item {
    func labels(in node: Accessible, depth: Int) -> [String] {
      if node.role == .label { return [node.name ?? ""] }
      return depth < 8 ? node.listedChildren(atMost: 8).flatMap { labels(in: $0, depth: depth + 1) } : []
    }
    let labels = item.child(at: 0).map { labels(in: $0, depth: 0) } ?? []
    let place = labels.dropFirst().first { $0.hasPrefix("/") || $0.hasSuffix("/") }
    // From GNOME 51 on, the items of a grid have nothing inside.
    let name = labels.first ?? item.name.flatMap { Folders.names(inLabel: $0).last }
    return SearchResults.Item(name: name ?? "", place: inList ? place ?? "" : nil)
  }

  private func indentation(of row: Accessible) -> Int {
    row.child(at: 0).flatMap { first([.button], in: $0) }?.extents?.width ?? 0
  }

  /// GTK leaves every ancestor's padding out of a position, which in a list is nearly half a row. It shows in that the
  /// buttons of the tool bar, which is padded too, seem to begin at its very top.
  private func omitsPadding(_ toolBar: Accessible) -> Bool {
    // A narrow window has no button before its path bar but the sidebar's.
    first([.button, .toggleButton], in: toolBar)?.extents?.y == toolBar.extents?.y
  }

  private func toolBar(around path: [Accessible]) -> Accessible? {
    for (ancestor, child) in zip(path, path.dropFirst()).reversed() {
      for sibling in ancestor.listedChildren(atMost: 16) where sibling != child {
        if let bar = first([.toolBar], in: sibling) { return bar }
      }
    }
    return nil
  }

  private func pathBar(in toolBar: Accessible, of probe: Probe) -> Accessible? {
    probe.apps.landmark(.scrollPane, in: probe.frame) { first([.scrollPane], in: toolBar) }
  }

  /// None while the bar is hidden. It holds a row of boxes, each of which ends in a folder's button.
  private func buttons(in pathBar: Accessible) -> [Accessible?] {
    let boxes = pathBar.child(at: 0)?.child(at: 0)?.listedChildren(atMost: 256) ?? []
    return boxes.map { $0.listedChildren(atMost: 4).last }
  }

  private func first(_ roles: Set<Role>, in node: Accessible, depth: Int = 0) -> Accessible? {
    if roles.contains(node.role) { return node }
    for child in depth < 16 ? node.listedChildren(atMost: 64) : [] {
      if let found = first(roles, in: child, depth: depth + 1) { return found }
    }
    return nil
  }
}
