import PeekPopModel

/// Nemo and Thunar. Their tool bars tell the folder. Their lists tell what is at a point, and their grids only what the
/// click has selected.
struct NemoThunarReader: AppReader {
  let name = "the Nemo and Thunar reader"

  func knows(_ app: AppIdentity) -> Bool { ["nemo", "thunar"].contains(app.name.lowercased()) }

  func read(_ probe: Probe) throws(Miss) -> Reading {
    // Nemo's grid has no parent, and a path may skip levels.
    let path = probe.plainPath()
    let lineage = (ATKReader().ancestry(of: path) + path.reversed()).map { (node: $0, role: $0.role) }
    // The side bar is a list too, but in no tab.
    guard lineage.contains(where: { $0.role == .pageTabList }), lineage.first?.role != .scrollBar,
      let view = lineage.first(where: { [.treeTable, .layeredPane, .directoryPane].contains($0.role) })
    else { throw Miss("there is no file at the pointer") }
    // In a split window, the tool bar follows the half that has the focus.
    guard probe.isClicked || view.role == .treeTable && view.node.states.contains(.focused) else {
      throw Miss("this view tells only what is clicked", recourse: .click)
    }
    let paths: [[String]] =
      switch view.role {
      case .treeTable:
        lineage.first { $0.role == .tableCell && $0.node.parent == view.node }.flatMap {
          names(ofRow: $0.node, in: view.node)
        }.map { [$0] } ?? []
      case .layeredPane: view.node.onlySelectedChild?.name.map { [[$0]] } ?? []
      default: ShownFolder.quotedNames(in: status(at: probe)).map { [$0] }
      }
    guard !paths.isEmpty else { throw Miss("there is no file at the pointer") }
    let bar = probe.apps.landmark(.toolBar, in: probe.frame) {
      probe.frame.showingDescendants(.toolBar, depth: 6).first
    }
    let address = bar.flatMap { self.address(in: $0, at: probe) }
    let crumbs = address == nil ? bar.map { self.crumbs(in: $0, at: probe) } : nil
    let shown = ShownFolder(title: probe.frame.name ?? "", address: address, crumbs: crumbs ?? [])
    let file = try Folders.search(in: shown.title, for: probe.frame.task) { shown.file(atOneOf: paths, on: $0) }
    return Reading(.file(file), by: self)
  }

  /// The row's name, after those of the expanded folders that it is in.
  private func names(ofRow cell: Accessible, in table: Accessible) -> [String]? {
    guard let row = cell.property("TableCell", "Position")?[0]?.int32,
      let columns = table.property("Table", "NColumns")?.int32
    else { return nil }
    func cellAt(_ row: Int32, _ column: Int32) -> Accessible? {
      table.follow(table.call("Table", "GetAccessibleAt", [.int32(row), .int32(column)])?[0])
    }
    // Only the name's cell has parts, since it holds the icon too.
    guard let column = (0..<min(max(columns, 0), 32)).first(where: { cellAt(row, $0)?.childCount ?? 0 > 1 }) else {
      return nil
    }
    var names: [String] = []
    var next = cellAt(row, column)
    while let cell = next, cell != table, names.count < Probe.deepest {
      names.insert(cell.children(atMost: 4).last?.name ?? "", at: 0)
      next = cell.parentInTree
    }
    return names
  }

  private func status(at probe: Probe) -> String {
    let frame = probe.frame
    // Thunar updates it 50 ms after the selection.
    frame.task.pause(milliseconds: 50)
    return probe.apps.landmark(.statusBar, in: frame) { frame.showingDescendants(.statusBar, depth: 6).first }?.name
      ?? ""
  }

  private func address(in bar: Accessible, at probe: Probe) -> String? {
    let field = probe.apps.landmark(.text, in: probe.frame) { bar.showingDescendants(.text, depth: 6).first }
    return field?.states.contains(.showing) == true ? field?.text(from: 0, to: field?.characterCount ?? 0) : nil
  }

  /// From the top down to the folder that is shown. The bar keeps the buttons of folders further down.
  private func crumbs(in bar: Accessible, at probe: Probe) -> [String] {
    let pathBar = probe.apps.landmark(.toggleButton, in: probe.frame) {
      // The other buttons that stay down are further right.
      bar.showingDescendants(.toggleButton, depth: 7).filter { $0.states.contains(.checked) }
        .min { $0.extents?.x ?? .max < $1.extents?.x ?? .max }?.parent
    }
    let buttons = pathBar?.children(atMost: 256).filter { $0.role == .toggleButton } ?? []
    return buttons.drop { !$0.states.contains(.checked) }.reversed().map { $0.name ?? "" }
  }
}
