/// Dolphin gives an item's name, and from 24.12 on describes its list with the folder's address.
enum Dolphin {
  static let appID = "org.kde.dolphin"

  static func file(in frame: Accessible, _ test: HitTest) -> String? {
    guard let item = test.path(from: frame).last, item.role == .listItem, let name = item.name, let list = item.parent,
      let folder = list.description.flatMap(Folders.folder(endingSentence:)),
      let expanded = expandedRows(above: item, in: list)
    else { return nil }
    return Folders().file(named: name, in: folder, belowExpanded: expanded)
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
    return item.errand.millisecondsLeft > 0 ? names : nil
  }
}
