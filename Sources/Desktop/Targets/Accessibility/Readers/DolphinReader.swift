import CATSPI
import PeekPopModel

/// Dolphin gives an item's name, and from 24.12 on describes its list with the folder's address.
struct DolphinReader: AppReader {
  let name = "the Dolphin reader"
  let takesCancelForDrag = true

  func knows(_ app: AppIdentity) -> Bool { app.id == "org.kde.dolphin" }

  func read(_ probe: Probe) throws(Miss) -> Reading {
    let path = probe.path { probe.descendant(of: $0) ?? Self.item(in: $0, at: probe) ?? probe.showingChild(of: $0) }
    if path.last?.role == .terminal { return try QtReader().read(probe) }
    guard let item = path.last, item.role == .listItem, let name = item.name, let list = item.parent else {
      throw Miss("there is no file at the pointer")
    }
    guard let sentence = list.description,
      let expanded = Self.expandedRows(above: item, in: list)
    else { throw Miss("the list does not tell its folder") }
    let file = try Folders.search(in: sentence, for: item.task) { disk in
      disk.folder(in: sentence).flatMap { disk.file(named: name, in: $0, belowExpanded: expanded) }
    }
    return Reading(.file(file), by: self)
  }

  /// Its lists take a point on the screen for one of their own.
  private static func item(in node: Accessible, at probe: Probe) -> Accessible? {
    guard node.role == .list, let box = node.extents else { return nil }
    let inside = probe.point &- box.corner
    // It does not count the bottom of a name to its item.
    return [inside, inside &- [0, 6]].lazy.compactMap { node.descendant(at: $0, in: ATSPI_COORD_TYPE_SCREEN) }.first(
      where: probe.isOn)
  }

  /// In the details view a row may be inside a folder further up, and nothing on the row says so.
  private static func expandedRows(above item: Accessible, in list: Accessible) -> [String]? {
    guard let row = item.extents, let whole = list.extents, let index = item.indexInParent, index >= 0 else {
      return nil
    }
    guard row.width * 2 > whole.width else { return [] }
    var names: [String] = []
    for earlier in 0..<index {
      guard let row = list.child(at: earlier) else { return nil }
      if row.states.contains(.expanded) { names.append(row.name ?? "") }
    }
    return item.task.millisecondsLeft > 0 ? names : nil
  }
}
