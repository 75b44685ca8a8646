/// Finds what a window has at a point. No toolkit's own answer is right throughout, so each is checked by its extents.
struct HitTest {
  /// Deeper than any real window. It ends the walk in a tree that has a cycle.
  private static let deepest = 64
  /// A link or a button is never further above its text.
  private static let nearAncestors = 10

  let toolkit: Toolkit
  let point: Pixel
  /// The pixels in which the app takes points and measures text, for each in which it measures objects.
  var density = 1.0

  var finePoint: Pixel { Pixel((Point(point) + 0.5) * density, rounding: .down) }

  /// From `root` down to the innermost object at the point. Levels that the toolkit skips are missing.
  ///
  /// - Parameter ends: Roles below which a GTK 4 tree need not be searched.
  func path(from root: Accessible, downTo ends: Set<Role> = []) -> [Accessible] {
    if toolkit == .gtk4 { return pathByExtents(from: root, downTo: ends, depth: 0).path }
    var path = [root]
    var node = root
    while path.count < Self.deepest, let next = step(from: node), !path.contains(next) {
      path.append(next)
      node = next
    }
    return path
  }

  /// The end of a path and its nearest ancestors, innermost first.
  func lineage(of path: [Accessible]) -> [Accessible] {
    guard toolkit != .gtk4, let leaf = path.last else { return path.suffix(Self.nearAncestors).reversed() }
    return Array(sequence(first: leaf) { $0 == path.first ? nil : $0.parent }.prefix(Self.nearAncestors))
  }

  func isOn(_ node: Accessible) -> Bool { node.extents?.contains(point) == true }

  private func step(from node: Accessible) -> Accessible? {
    if let found = node.descendant(at: finePoint), found != node, isOn(found) { return found }
    if toolkit == .browser { return nil }
    if toolkit == .qt, let found = itemByOwnCoordinates(in: node) { return found }
    // GTK 3 and Qt do not look into the pages of a notebook.
    for child in node.children(atMost: 32).reversed() {
      let states = child.states
      guard states.contains(.showing) else { continue }
      if isOn(child) { return child }
      // In GTK 3 a page is the child of its tab.
      if states.contains(.selected), child.role == .pageTab, let page = child.child(at: 0), isOn(page) { return page }
    }
    return nil
  }

  /// Dolphin's lists take a point on the screen for one of their own.
  private func itemByOwnCoordinates(in node: Accessible) -> Accessible? {
    guard node.role == .list, let box = node.extents else { return nil }
    let inside = point &- Pixel(Int32(clamping: box.x), Int32(clamping: box.y))
    return node.descendant(at: inside, in: .screen).flatMap { isOn($0) ? $0 : nil }
  }

  /// GTK 4's own answer may be on a hidden page or scrolled out of sight. Its lists of children have what is shown.
  private func pathByExtents(from node: Accessible, downTo ends: Set<Role>, depth: Int) -> (
    path: [Accessible], isBare: Bool
  ) {
    let role = node.role
    guard depth < Self.deepest, !ends.contains(role), role != .passwordText else { return ([node], false) }
    // The last child is drawn on top. Bare containers often cover a whole view, and what is below shows through them.
    for child in node.listedChildren(atMost: 2048).reversed() where isOn(child) {
      let below = pathByExtents(from: child, downTo: ends, depth: depth + 1)
      if !below.isBare { return ([node] + below.path, false) }
    }
    return ([node], role == .panel || role == .grouping)
  }
}
