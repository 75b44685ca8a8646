/// Evince, and the viewers that grew out of it. The extents of a page are wrong, while those of its letters are right.
struct EvinceReader: TextReader {
  let name = "the Evince reader"

  func knows(_ app: AppIdentity) -> Bool { ["org.gnome.Evince", "evince", "atril", "xreader"].contains(app.name) }

  /// Its own answer misses some letters.
  func offset(in node: Accessible, role: Role, at probe: Probe) -> Int32? {
    node.offset(at: probe.textPoint).flatMap { confirmed($0, in: node, at: probe) }
      ?? offset(onOneOf: node.lines, in: node, at: probe)
  }

  func lineage(at probe: Probe) -> [Accessible] {
    let lineage = ancestry(of: probe.plainPath())
    guard let index = lineage.firstIndex(where: { $0.role == .documentFrame }),
      let current = lineage[index].property("Document", "CurrentPageNumber")?.int32,
      let count = lineage[index].childCount
    else { return lineage }
    // It counts from 1.
    let near = [-1, 0, -2, 1].map { current &+ $0 }.filter { $0 >= 0 && $0 < count }
    let page = near.lazy.compactMap(lineage[index].child(at:)).first { offset(in: $0, role: $0.role, at: probe) != nil }
    return (page.map { [$0] } ?? []) + lineage[index...]
  }
}
