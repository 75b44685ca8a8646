import CATSPI
import PeekPopModel

/// Chromium, and whatever names it as its toolkit.
///
/// Its frame is measured in the desktop's pixels, and a page in the monitor's. Its text answers rightly only for
/// "screen" coordinates, which on Wayland are those of the window.
struct ChromiumReader: TextReader {
  let name = "the Chromium reader"

  func knows(_ app: AppIdentity) -> Bool { app.toolkit.lowercased() == "chromium" }

  func suggestedWord(at offset: Int32, in node: Accessible) -> String? { node.word(at: offset) }

  func read(_ probe: Probe) throws(Miss) -> Reading {
    try readWhileWarmingUp(probe) { probe in
      // It builds the trees of its pages only for a client that asks this, as screen readers do.
      _ = probe.frame.call("Accessible", "GetAttributes")
      guard let first = probe.frame.descendant(at: probe.point) else { return [probe.frame] }
      let above = sequence(first: first) { [frame = probe.frame] in $0 == frame ? nil : $0.parent }.prefix(
        Probe.deepest)
      // Near the top of a scaled page it finds only a panel.
      let outermost = above.reversed().first { $0.role == .documentWeb }
      guard let page = outermost ?? (first.role == .panel ? page(in: probe.frame, at: probe) : nil) else {
        return ancestry(of: [probe.frame, first])
      }
      guard let fine = page.extents?.width, let coarse = page.parent?.extents?.width, fine > 0, coarse > 0 else {
        return [probe.frame]
      }
      probe.density = Probe.density(fine: fine, coarse: coarse)
      probe.hasDenseExtents = true
      return lineage(in: page, at: probe) ?? [probe.frame]
    }
  }

  private func page(in node: Accessible, at probe: Probe, depth: Int = 0) -> Accessible? {
    for child in depth < 12 ? node.children(atMost: 32) : [] where child.states.contains(.showing) {
      if child.role == .documentWeb { return child }
      if probe.isOn(child), let page = page(in: child, at: probe, depth: depth + 1) { return page }
    }
    return nil
  }

  /// It answers a hit test with the result of the one before, if the point is within that object's extents.
  ///
  /// Nil for a text that only surrounds the point, as a link over two lines does.
  private func lineage(in page: Accessible, at probe: Probe) -> [Accessible]? {
    _ = page.descendant(at: probe.textPoint)
    page.task.pause(milliseconds: 30)
    let lineage = ancestry(of: probe.path(from: page, stepping: probe.descendant))
    guard let leaf = lineage.first, leaf.role == .staticText, lineage.contains(where: { $0.role == .link }) else {
      return lineage
    }
    return offset(in: leaf, role: .staticText, at: probe) == nil ? nil : lineage
  }

  func offset(in node: Accessible, role: Role, at probe: Probe) -> Int32? {
    guard let shift = Self.shiftToScreen(of: node) else { return nil }
    return node.offset(at: probe.textPoint &+ shift, in: ATSPI_COORD_TYPE_SCREEN)
      .flatMap { confirmed($0, in: node, at: probe) }
  }

  func box(ofCharacter offset: Int32, in node: Accessible) -> Box? {
    guard let shift = Self.shiftToScreen(of: node),
      let box = node.extents(ofCharacter: offset, in: ATSPI_COORD_TYPE_SCREEN)
    else { return nil }
    return Box(x: box.x - Int(shift.x), y: box.y - Int(shift.y), width: box.width, height: box.height)
  }

  /// Under X11 it knows where its window is.
  private static func shiftToScreen(of node: Accessible) -> Pixel? {
    guard let onScreen = node.extents(in: ATSPI_COORD_TYPE_SCREEN), let inWindow = node.extents else { return nil }
    return Pixel(Int32(clamping: onScreen.x - inWindow.x), Int32(clamping: onScreen.y - inWindow.y))
  }
}
