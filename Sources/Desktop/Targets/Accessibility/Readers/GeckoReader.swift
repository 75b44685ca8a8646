import PeekPopModel

/// Firefox and Thunderbird.
///
/// They gather each kind of fact about their pages when they are first asked for one, and until then answer with nothing.
/// So the first press of each kind asks again for a while.
struct GeckoReader: TextReader {
  let name = "the Gecko reader"

  func knows(_ app: AppIdentity) -> Bool { ["gecko", "chromium"].contains(app.toolkit.lowercased()) }

  func lineage(at probe: Probe) -> [Accessible] { ancestry(of: probe.path(stepping: probe.descendant)) }

  func suggestedWord(at offset: Int32, in node: Accessible) -> String? { node.word(at: offset) }

  func read(_ probe: Probe) throws(Miss) -> Hit.Content {
    var probe = probe
    let task = probe.frame.task
    while true {
      probe.density = Self.density(of: probe.frame)
      let lineage = lineage(at: probe)
      let outcome = Result { () throws(Miss) in try read(lineage, at: probe) }
      let isLastTry = task.millisecondsLeft < 200
      if lineage.count > 1 {
        let facts = lineage.contains { $0.role == .link } ? "links" : "text"
        if (try? outcome.get()) != nil || isLastTry { probe.apps.note(facts, of: probe.frame) }
        if probe.apps.hasNoted(facts, of: probe.frame) { return try outcome.get() }
      }
      if isLastTry { return try outcome.get() }
      task.pause(milliseconds: 40)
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
    // Wayland's scales come in 120ths.
    return min(max((Double(fine) / Double(coarse) * 120).rounded() / 120, 0.5), 8)
  }
}
