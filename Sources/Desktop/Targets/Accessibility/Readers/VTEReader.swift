import PeekPopModel

/// The terminal of GTK apps. Its positions know neither of its padding nor of a row that is scrolled half out of sight.
struct VTEReader: TextReader {
  /// From each app's style sheet. These apps also scroll by pixels, and all others by rows.
  private static let paddings = ["org.gnome.Console": Pixel(6, 0), "org.gnome.Ptyxis": Pixel(6, 6)]

  let name = "the VTE reader"
  /// With GTK 4 it then still tells the text of the last screen.
  let isScrolledBack: Bool
  private let correction: Pixel

  /// Nil unless the lineage begins at a terminal that has some text.
  init?(_ lineage: [Accessible], at probe: Probe) {
    guard let terminal = lineage.first, terminal.role == .terminal, let first = terminal.extents(ofCharacter: 0) else {
      return nil
    }
    // The box of a row's last character reaches into the next row.
    let near = terminal.offset(at: probe.point) ?? 0
    let heights = [near - 1, near, near + 1].filter { $0 > 0 }.compactMap { terminal.extents(ofCharacter: $0)?.height }
    guard let height = (heights + [first.height]).filter((1...1000).contains).min().map(Double.init) else { return nil }
    let padding = Self.paddings[probe.appID]
    let bar = lineage.dropFirst().prefix(2).lazy.flatMap { $0.listedChildren(atMost: 8) }.first {
      $0.role == .scrollBar
    }
    let value = bar?.property("Value", "CurrentValue")?.double.flatMap { $0.isFinite ? $0 : nil } ?? 0
    let rows = padding == nil ? value : value / height
    let end = bar?.property("Value", "MaximumValue")?.double ?? 0
    let rowsShown = (Double(terminal.extents?.height ?? 0) / height).rounded(.down)
    isScrolledBack = (padding == nil ? end : end / height) - rows > rowsShown + 0.05
    let hidden = Int32(((rows - rows.rounded(.down)) * height).rounded(.down))
    // A version that counts the padding does not put the first letter in the very corner.
    correction = (first.x == terminal.extents?.x ? padding ?? .zero : .zero) &- [0, hidden]
  }

  /// It is found inside a GTK app.
  func knows(_ app: AppIdentity) -> Bool { false }

  func offset(in node: Accessible, role: Role, at probe: Probe) -> Int32? {
    node.offset(at: probe.point &- correction).flatMap { confirmed($0, in: node, at: probe) }
  }

  /// With GTK 4 it makes each letter two cells wide.
  func box(ofCharacter offset: Int32, in node: Accessible) -> Box? {
    guard var box = node.extents(ofCharacter: offset) else { return nil }
    if let next = node.extents(ofCharacter: offset + 1), next.y == box.y, next.x > box.x { box.width = next.x - box.x }
    return box.moved(by: correction)
  }
}
