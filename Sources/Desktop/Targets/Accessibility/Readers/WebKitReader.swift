import PeekPopModel

/// A WebKitGTK page inside a GTK app, as in Epiphany and Foliate. It is a process of its own, and counts from the
/// corner of its view.
struct WebKitReader: PageReader {
  let name = "the WebKit reader"
  let stretchesLetters = true

  /// It is found inside another toolkit's tree.
  func knows(_ app: AppIdentity) -> Bool { false }

  /// Nil if the path does not end at a page.
  func read(pageAtEndOf path: [Accessible], at probe: Probe) throws(Miss) -> Reading? {
    guard let plug = path.last?.plug, let view = path.reversed().lazy.compactMap(\.extents).first,
      let page = plug.child(at: 0), page.role == .scrollPane
    else { return nil }
    let inner = Probe(frame: page, point: probe.point &- view.corner, apps: probe.apps)
    // Inside a frame of the page its extents are too far down, so the answer is checked only by the characters.
    var reading = try read(ancestry(of: inner.path { $0.descendant(at: inner.point) }), at: inner)
    reading.box = reading.box?.moved(by: view.corner)
    return reading
  }

  /// Asked for an offset where the nearest letter is another object's, the page's process crashes.
  func offset(in node: Accessible, role: Role, at probe: Probe) -> Int32? {
    searchOffset(at: probe.textPoint, in: 0..<max(node.characterCount ?? 0, 0), extents: node.extents(of:))
  }
}
