import PeekPopGLib
import PeekPopModel

/// GNOME Files gives an item's name, and on the session bus the locations of all its tabs. Its path bar tells which
/// of them is shown. A search has no path bar, and its results no path.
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

  func read(_ probe: Probe) throws(Miss) -> Reading {
    let path = GTK4Reader.path(at: probe, downTo: [.table, .treeTable])
    guard let view = path.last, let names = names(at: probe.point, in: view) else {
      throw Miss("there is no file at the pointer")
    }
    let crumbs = probe.apps.landmark(in: probe.frame) { pathBar(around: path) }.map(crumbs) ?? []
    let manager = MessageBus.Object(owner: Self.appID, path: "/org/freedesktop/FileManager1")
    let open = probe.apps.session(for: view.task)?.property(
      of: manager, "org.freedesktop.FileManager1", "OpenLocations")
    let locations = open?.children.compactMap(\.string) ?? []
    let file = try Folders.search(in: crumbs.joined(separator: "/"), for: view.task) {
      $0.file(at: names, crumbs: crumbs, locations: locations)
    }
    return Reading(content: .file(file))
  }

  /// The name of the item at a point, after those of the expanded folders that it is in.
  private func names(at point: Pixel, in view: Accessible) -> [String]? {
    let role = view.role
    if role == .table {
      return item(at: point, among: view.listedChildren(atMost: 2048), padding: Self.gridPadding)?.name.map { [$0] }
    }
    // Rows scroll under the columns' titles.
    guard role == .treeTable, let list = view.listedChildren(atMost: 8).first(where: { $0.role == .list }),
      let top = list.extents?.y, point.y >= top
    else { return nil }
    let rows = list.listedChildren(atMost: 2048)
    guard let row = item(at: point, among: rows, padding: Self.listPadding) else { return nil }
    var names = [row.name ?? ""]
    var indent = indentation(of: row)
    var above = rows.prefix { $0 != row }
    while indent > Self.widestExpander {
      guard let earlier = above.popLast() else { return nil }
      let outer = indentation(of: earlier)
      if outer < indent { names.insert(earlier.name ?? "", at: 0) }
      indent = min(indent, outer)
    }
    return names
  }

  private func indentation(of row: Accessible) -> Int {
    row.child(at: 0).flatMap { first(.button, in: $0) }?.extents?.width ?? 0
  }

  private func item(at point: Pixel, among items: [Accessible], padding: Pixel) -> Accessible? {
    guard let sample = items.first else { return nil }
    let corrected = omitsPadding(sample) ? point &- padding : point
    return items.first { $0.extents?.contains(corrected) == true }
  }

  /// GTK 4.18 leaves every ancestor's padding out of a position, which in a list is nearly half a row. It shows in
  /// that an item's content, which is padded too, seems to begin at the item's very top.
  private func omitsPadding(_ item: Accessible) -> Bool {
    guard let outer = item.extents else { return false }
    let inner = sequence(first: item) { $0.child(at: 0) }.prefix(6).lazy.compactMap(\.extents)
    return inner.first { $0.height < outer.height }?.y == outer.y
  }

  /// The scrolling part of the nearest tool bar.
  private func pathBar(around path: [Accessible]) -> Accessible? {
    for (ancestor, child) in zip(path, path.dropFirst()).reversed() {
      for sibling in ancestor.listedChildren(atMost: 16) where sibling != child {
        if let bar = first(.toolBar, in: sibling) { return first(.scrollPane, in: bar) }
      }
    }
    return nil
  }

  /// None while the bar is hidden. It holds a row of boxes, each of which ends in a folder's button.
  private func crumbs(in bar: Accessible) -> [String] {
    let boxes = bar.child(at: 0)?.child(at: 0)?.listedChildren(atMost: 256) ?? []
    return boxes.map { $0.listedChildren(atMost: 4).last?.name ?? "" }
  }

  private func first(_ role: Role, in node: Accessible, depth: Int = 0) -> Accessible? {
    if node.role == role { return node }
    for child in depth < 16 ? node.listedChildren(atMost: 64) : [] {
      if let found = first(role, in: child, depth: depth + 1) { return found }
    }
    return nil
  }
}
