import PeekPopModel

struct GTK4Reader: TextReader {
  private static let usualPadding: Int32 = 12

  let name = "the GTK 4 reader"

  func knows(_ app: AppIdentity) -> Bool { app.toolkit.lowercased() == "gtk" && !app.toolkitVersion.hasPrefix("3.") }

  func lineage(at probe: Probe) -> [Accessible] { Self.path(at: probe).suffix(Self.nearAncestors).reversed() }

  func learnLayout(_ probe: Probe) { _ = lineage(at: probe) }

  func read(_ probe: Probe) throws(Miss) -> Reading {
    let lineage = lineage(at: probe)
    if let terminal = VTEReader(lineage, at: probe) {
      guard !terminal.isScrolledBack else { throw Miss("the terminal does not tell its history", recourse: .pixels) }
      return try terminal.read(lineage, at: probe)
    }
    if let page = try WebKitReader().read(pageAtEndOf: lineage.reversed(), at: probe) { return page }
    return try read(lineage, at: probe)
  }

  func offset(in node: Accessible, role: Role, at probe: Probe) -> Int32? {
    guard let offset = node.offset(at: probe.textPoint) else { return nil }
    guard role == .label else { return confirmed(offset, in: node, at: probe) }
    // A label's extents are wrong after the first character that is not ASCII. Its offsets would be exact, but that GTK
    // leaves the padding around it out of its position. So no other word may be within that distance.
    let near = [Pixel(Self.usualPadding, 0), Pixel(0, Self.usualPadding)].compactMap {
      node.offset(at: probe.textPoint &- $0)
    }
    let between = near.compactMap { node.text(from: min($0, offset), to: max($0, offset)) }
    return between.contains { $0.contains(where: \.isWhitespace) } ? nil : offset
  }

  /// GTK 4.24 leaves the last character out of a label's extents, so a single one has none.
  func box(ofCharacter offset: Int32, in node: Accessible) -> Box? {
    let box = node.extents(ofCharacter: offset)
    return box?.height ?? 0 > 0 || node.role != .label ? box : node.extents(of: offset..<offset + 2)
  }

  /// GTK 4's own answer may be on a hidden page or scrolled out of sight. Its lists of children have what is shown.
  ///
  /// - Parameter ends: Roles below which the tree need not be searched.
  static func path(at probe: Probe, downTo ends: Set<Role> = []) -> [Accessible] {
    func descend(from node: Accessible, depth: Int) -> (path: [Accessible], isBare: Bool) {
      let role = node.role
      guard depth < Probe.deepest, !ends.contains(role), role != .passwordText else { return ([node], false) }
      let children = node.listedChildren(atMost: 2048)
      // What another process shows counts its positions from elsewhere.
      if children.count == 1 && children[0].object.owner != node.object.owner { return ([node], false) }
      // The last child is drawn on top. Bare containers often cover a whole view, and what is below shows through them.
      for child in children.reversed() where probe.isOn(child) {
        let below = descend(from: child, depth: depth + 1)
        if !below.isBare { return ([node] + below.path, false) }
      }
      return ([node], role == .panel || role == .grouping)
    }
    return descend(from: probe.frame, depth: 0).path
  }
}
