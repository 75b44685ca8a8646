import PeekPopModel

/// Firefox and Thunderbird.
struct GeckoReader: PageReader {
  let name = "the Gecko reader"

  func knows(_ app: AppIdentity) -> Bool { app.toolkit.lowercased() == "gecko" }

  func read(_ probe: Probe) throws(Miss) -> Reading {
    try readWhileWarmingUp(probe) {
      var probe = probe
      probe.density = Self.density(of: probe.frame)
      let lineage = ancestry(of: probe.path(stepping: probe.descendant))
      return (lineage, Result { () throws(Miss) in try read(lineage, at: probe) })
    }
  }

  /// It gives the extents of objects in the desktop's pixels, and all else in the monitor's. Each child of its frame is
  /// also a character of the frame's text, so it can be measured in both.
  private static func density(of frame: Accessible) -> Double {
    guard frame.implements("Text"), let whole = frame.extents,
      let offset = frame.offset(at: Pixel(Int32(clamping: whole.width / 2), Int32(clamping: whole.height / 2))),
      let fine = frame.extents(ofCharacter: offset)?.width, let coarse = frame.child(at: offset)?.extents?.width,
      coarse > 0
    else { return 1 }
    return Probe.density(fine: fine, coarse: coarse)
  }
}
