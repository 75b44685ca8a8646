import PeekPopBindings

/// A browser gathers each kind of fact about its pages when it is first asked for one, and until then answers with
/// nothing. So the first press of each kind asks again for a while.
struct BrowserReader {
  enum Facts {
    case text, links
  }

  let apps: AppDirectory
  let frame: Accessible

  func read(at point: Pixel) -> Target {
    let errand = frame.errand
    while true {
      let test = HitTest(toolkit: .browser, point: point, density: density)
      let path = test.path(from: frame)
      let target = TextReader(test).read(path)
      guard errand.millisecondsLeft > 0 else { return target }

      let isLastTry = errand.millisecondsLeft < 200
      if path.count > 1 {
        let isOnLink = target.link != nil || target.word == nil && test.lineage(of: path).contains { $0.role == .link }
        let facts: Facts = isOnLink ? .links : .text
        if target != Target() || isLastTry { apps.note(facts, gatheredBy: frame) }
        if apps.hasGathered(facts, frame) { return target }
      }
      if isLastTry { return target }
      errand.pause(milliseconds: 40)
    }
  }

  /// Firefox gives the extents of objects in the desktop's pixels, and all else in the monitor's. Each child of its
  /// frame is also a character of the frame's text, so it can be measured in both.
  private var density: Double {
    guard frame.implements("Text"), let whole = frame.extents,
      let offset = frame.offset(at: Pixel(Int32(clamping: whole.width / 2), Int32(clamping: whole.height / 2))),
      let fine = frame.extents(ofCharacter: offset)?.width, let coarse = frame.child(at: offset)?.extents?.width,
      coarse > 0
    else { return 1 }
    // Wayland's scales come in 120ths.
    return min(max((Double(fine) / Double(coarse) * 120).rounded() / 120, 0.5), 8)
  }
}
