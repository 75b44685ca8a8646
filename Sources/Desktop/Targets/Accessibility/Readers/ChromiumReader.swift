import CATSPI
import PeekPopGLib
import PeekPopModel

/// Chromium, and whatever names it as its toolkit.
///
/// Its frame is measured in the desktop's pixels, and a page in the monitor's. Its text answers rightly only for
/// "screen" coordinates, which on Wayland are those of the window.
struct ChromiumReader: PageReader {
  private typealias Attempt = (lineage: [Accessible], outcome: Result<Reading, Miss>)

  /// How long a page usually takes to finish a hit test, and how long it may.
  private static let hitTestMilliseconds: (usual: Int32, most: Int32) = (5, 30)

  let name = "the Chromium reader"
  let takesCancelForDrag = true
  /// Under X11 it knows where its window is.
  private var shiftToScreen = Pixel.zero

  func knows(_ app: AppIdentity) -> Bool { app.toolkit.lowercased() == "chromium" }

  func learnLayout(_ probe: Probe) {
    wake(probe.frame)
    guard let page = page(in: probe.frame, at: probe) else { return }
    _ = (outermostPage(from: page, in: probe.frame), page.extents, page.parent?.extents)
  }

  func read(_ probe: Probe) throws(Miss) -> Reading {
    try readWhileWarmingUp(probe) {
      let frame = probe.frame
      wake(frame)
      guard let first = frame.descendant(at: probe.point) else { return attempt([frame], at: probe) }
      // Near the top of a scaled page it finds a panel or the tool bar.
      guard let page = outermostPage(from: first, in: frame) ?? page(in: frame, at: probe) else {
        return attempt(ancestry(of: [frame, first]), at: probe)
      }
      guard let fine = page.extents?.width, let coarse = page.parent?.extents?.width, fine > 0, coarse > 0 else {
        return attempt([frame], at: probe)
      }
      var probe = probe
      probe.density = Probe.density(fine: fine, coarse: coarse)
      probe.hasDenseExtents = true
      return attempt(in: page, at: probe)
    }
  }

  /// It builds the trees of its pages only for a client that asks this, as screen readers do.
  private func wake(_ frame: Accessible) { _ = frame.call("Accessible", "GetAttributes") }

  private func attempt(_ lineage: [Accessible], at probe: Probe) -> Attempt {
    var reader = self
    if let onScreen = lineage[0].extents(in: ATSPI_COORD_TYPE_SCREEN), let inWindow = lineage[0].extents {
      reader.shiftToScreen = onScreen.corner &- inWindow.corner
    }
    return (lineage, Result { () throws(Miss) in try reader.read(lineage, at: probe) })
  }

  /// Until the page has finished a hit test, the answer is a guess or the result of the one before. So what is read
  /// meanwhile counts only if the answer has stayed the same.
  private func attempt(in page: Accessible, at probe: Probe) -> Attempt {
    let findPath = { probe.path(from: page, stepping: probe.descendant) }
    let readPath = { attempt(lineage(of: $0, at: probe) ?? [probe.frame], at: probe) }
    _ = page.descendant(at: probe.textPoint)
    let hitTest = BackgroundTask(timeoutMilliseconds: Self.hitTestMilliseconds.most)
    page.task.pause(milliseconds: Self.hitTestMilliseconds.usual)
    let earlyPath = findPath()
    let early = readPath(earlyPath)
    page.task.pause(milliseconds: hitTest.millisecondsLeft)
    let path = findPath()
    if path == earlyPath, case .success = early.outcome { return early }
    return readPath(path)
  }

  private func outermostPage(from node: Accessible, in frame: Accessible) -> Accessible? {
    let above = sequence(first: node) { $0 == frame ? nil : $0.parent }.prefix(Probe.deepest)
    return above.reversed().first { $0.role == .documentWeb }
  }

  private func page(in node: Accessible, at probe: Probe, depth: Int = 0) -> Accessible? {
    for child in depth < 12 ? node.children(atMost: 32) : [] where child.states.contains(.showing) {
      if child.role == .documentWeb { return child }
      if probe.isOn(child), let page = page(in: child, at: probe, depth: depth + 1) { return page }
    }
    return nil
  }

  /// Nil for a text that only surrounds the point, as a link over two lines does.
  private func lineage(of path: [Accessible], at probe: Probe) -> [Accessible]? {
    let lineage = ancestry(of: path)
    guard let leaf = lineage.first, leaf.role == .staticText, lineage.contains(where: { $0.role == .link }) else {
      return lineage
    }
    guard let onScreen = leaf.extents(in: ATSPI_COORD_TYPE_SCREEN), let inWindow = leaf.extents else { return nil }
    let point = probe.textPoint &+ onScreen.corner &- inWindow.corner
    return leaf.offset(at: point, in: ATSPI_COORD_TYPE_SCREEN) == nil ? nil : lineage
  }

  func offset(in node: Accessible, role: Role, at probe: Probe) -> Int32? {
    node.offset(at: probe.textPoint &+ shiftToScreen, in: ATSPI_COORD_TYPE_SCREEN)
      .flatMap { confirmed($0, in: node, at: probe) }
  }

  func box(ofCharacter offset: Int32, in node: Accessible) -> Box? {
    node.extents(ofCharacter: offset, in: ATSPI_COORD_TYPE_SCREEN)?.moved(by: .zero &- shiftToScreen)
  }

  /// Each run of plain text is an object of its own, and also stands in its parent's text.
  func excerpt(at offset: Int32, in node: Accessible) -> Excerpt<Accessible>? {
    guard !node.implements("Hyperlink"), let parent = node.parent, let index = node.indexInParent, index >= 0 else {
      return joinedExcerpt(at: offset, in: node)
    }
    var start = Int(offset)
    for earlier in (0..<index).reversed() {
      guard index - earlier < 256, let sibling = parent.child(at: earlier) else {
        return joinedExcerpt(at: offset, in: node)
      }
      if sibling.implements("Hyperlink"), let place = sibling.startInParent {
        start += Int(place) + 1
        break
      }
      start += Int(sibling.characterCount ?? 0)
    }
    let isSamePlace = box(ofCharacter: Int32(clamping: start), in: parent) == box(ofCharacter: offset, in: node)
    return isSamePlace ? joinedExcerpt(at: Int32(clamping: start), in: parent) : joinedExcerpt(at: offset, in: node)
  }
}
