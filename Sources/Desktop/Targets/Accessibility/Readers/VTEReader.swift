import PeekPopModel

/// The terminals of GTK 4. They leave their padding out of every position, and make each letter two cells wide.
struct VTEReader: TextReader {
  /// From each app's style sheet.
  private static let paddings = ["org.gnome.Console": Pixel(6, 0), "org.gnome.Ptyxis": Pixel(6, 6)]

  let name = "the VTE reader"
  private var padding = Pixel.zero

  func knows(_ app: AppIdentity) -> Bool { Self.paddings[app.id] != nil && GTK4Reader().knows(app) }

  func read(_ probe: Probe) throws(Miss) -> Reading {
    let lineage = GTK4Reader().lineage(at: probe)
    guard let terminal = lineage.first, terminal.role == .terminal else {
      return try GTK4Reader().read(lineage, at: probe)
    }
    var reader = self
    // A version that counts the padding does not put the first letter in the very corner.
    if terminal.extents(ofCharacter: 0)?.x == terminal.extents?.x {
      reader.padding = Self.paddings[probe.appID] ?? .zero
    }
    return try reader.read(lineage, at: probe)
  }

  func offset(in node: Accessible, role: Role, at probe: Probe) -> Int32? {
    node.offset(at: probe.point &- padding).flatMap { confirmed($0, in: node, at: probe) }
  }

  func box(ofCharacter offset: Int32, in node: Accessible) -> Box? {
    guard var box = node.extents(ofCharacter: offset) else { return nil }
    if let next = node.extents(ofCharacter: offset + 1), next.y == box.y, next.x > box.x { box.width = next.x - box.x }
    return box.moved(by: padding)
  }
}
