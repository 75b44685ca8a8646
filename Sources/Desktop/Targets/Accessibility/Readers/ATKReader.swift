import PeekPopModel

/// GTK 3, and any toolkit that has no reader of its own.
struct ATKReader: TextReader {
  let name = "the GTK 3 reader"

  func knows(_ app: AppIdentity) -> Bool { true }

  func read(_ probe: Probe) throws(Miss) -> Reading {
    let path = probe.plainPath()
    let lineage = ancestry(of: path)
    if let terminal = VTEReader(lineage, at: probe) { return try terminal.read(lineage, at: probe) }
    if let page = try WebKitReader().read(pageAtEndOf: path, at: probe) { return page }
    return try read(lineage, at: probe)
  }
}
