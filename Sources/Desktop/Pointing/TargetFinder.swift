import PeekPopBindings
import PeekPopGLib

/// Asks the app under the pointer, through AT-SPI, for the word, link or file that is there.
package final class TargetFinder {
  private let apps: AppDirectory

  package init(session: MessageBus) { apps = AppDirectory(session: session) }

  /// Replies once in the main loop, within a second, and never before it has returned. Drop the result to cancel.
  package func find(at spot: Spot, reply: @escaping (Target) -> Void) -> Registration {
    guard let pointer = spot.pointer, let window = spot.window else { return .after(0) { reply(Target()) } }
    return Errand.run(milliseconds: 1000) { [apps] errand in
      TargetSearch(apps: apps, window: window, pointer: Point(pointer.x, pointer.y), errand: errand).run()
    } reply: {
      reply($0 ?? Target())
    }
  }
}

private struct TargetSearch {
  let apps: AppDirectory
  let window: Spot.Window
  let pointer: Point
  let errand: Errand

  func run() -> Target? {
    let nautilus = window.appID == Nautilus.appID ? Nautilus(apps: apps) : nil
    // One process may be on the bus twice, once for each toolkit that it has loaded.
    for app in apps.apps(of: nautilus?.process(for: errand) ?? window.process, for: errand) {
      let toolkit = Toolkit(name: app.toolkitName, version: app.toolkitVersion)
      guard let (frame, fit) = frame(in: app), let point = fit.convert(pointer) else { continue }
      let test = HitTest(toolkit: toolkit, point: point)
      if let nautilus { return Target(file: nautilus.file(in: frame, test)) }
      if window.appID == Dolphin.appID { return Target(file: Dolphin.file(in: frame, test)) }
      if toolkit == .browser { return BrowserReader(apps: apps, frame: frame).read(at: point) }
      return TextReader(test).read(test.path(from: frame))
    }
    return nil
  }

  /// The accessible that stands for the window. AT-SPI has no window ids, so it is told by size, title and focus.
  private func frame(in app: Accessible) -> (Accessible, WindowFit)? {
    var matches = app.children(atMost: 64).compactMap { frame -> (frame: Accessible, fit: WindowFit)? in
      guard let extents = frame.extents, let fit = WindowFit(extents, to: window) else { return nil }
      return frame.states.contains(.showing) ? (frame, fit) : nil
    }
    if matches.count > 1 {
      let titles = matches.map { $0.frame.name ?? "" }
      matches = WindowFit.closest(titles, to: window.title).map { matches[$0] }
    }
    if matches.count > 1 {
      guard window.hasFocus else { return nil }
      // This very click may have moved the focus, and the app learns of that after the desktop.
      errand.pause(milliseconds: 50)
      matches.removeAll { !$0.frame.states.contains(.active) }
    }
    return matches.count == 1 ? matches[0] : nil
  }
}
