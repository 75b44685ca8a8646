import PeekPopGLib
import PeekPopModel

/// Knows the ways of one toolkit or app. Its calls wait.
protocol AppReader: Sendable {
  /// For `explain`.
  var name: String { get }
  /// Whether the app sees the cancelling of a click as a drag.
  var takesCancelForDrag: Bool { get }

  func knows(_ app: AppIdentity) -> Bool
  /// For an app whose windows do not have its own process id.
  func process(behind window: AppWindow, apps: AppDirectory, task: BackgroundTask) -> Int32?
  /// Asks what `read` will ask of the window's layout, wherever the pointer turns out to be. The probe is in the middle.
  func learnLayout(_ probe: Probe)
  func read(_ probe: Probe) throws(Miss) -> Reading
}

extension AppReader {
  var takesCancelForDrag: Bool { false }

  func process(behind window: AppWindow, apps: AppDirectory, task: BackgroundTask) -> Int32? { nil }

  func learnLayout(_ probe: Probe) {}
}

struct Reading {
  var hit: Hit
  /// Of the word or address, in the probe's layout pixels.
  var box: Box?
  let isInTerminal: Bool

  init(_ content: Hit.Content, by reader: some AppReader, box: Box? = nil, isInTerminal: Bool = false) {
    hit = Hit(content, reader: reader.name)
    hit.takesCancelForDrag = reader.takesCancelForDrag
    self.box = box
    self.isInTerminal = isInTerminal
  }
}

struct AppIdentity {
  /// As the desktop knows it.
  let id: String
  /// As it calls itself on the bus.
  let name: String
  let toolkit: String
  let toolkitVersion: String
}

/// A point in one of an app's windows.
struct Probe {
  /// Deeper than any real window. It ends the walk in a tree that has a cycle.
  static let deepest = 64

  let frame: Accessible
  let point: Pixel
  let apps: AppDirectory
  var appID = ""
  var tasks: [String: String] = [:]
  /// Whether the app has had a plain click there.
  var isClicked = false
  /// Text pixels for each layout pixel. They can differ in a browser on a scaled screen.
  var density = 1.0
  /// Whether the extents of objects count text pixels too.
  var hasDenseExtents = false

  /// From one width in both kinds of pixels. Wayland's scales come in 120ths.
  static func density(fine: Int, coarse: Int) -> Double {
    min(max((Double(fine) / Double(coarse) * 120).rounded() / 120, 0.5), 8)
  }

  var textPoint: Pixel { Pixel((Point(point) + 0.5) * density, rounding: .down) }

  func isOn(_ node: Accessible) -> Bool { node.extents?.contains(hasDenseExtents ? textPoint : point) == true }

  /// From the frame down to the innermost object at the point. Levels that the toolkit skips are missing.
  func path(from top: Accessible? = nil, stepping step: (Accessible) -> Accessible?) -> [Accessible] {
    var path = [top ?? frame]
    while path.count < Self.deepest, let next = step(path[path.count - 1]), !path.contains(next) { path.append(next) }
    return path
  }

  /// It ends above the tree of another process, whose positions count from elsewhere.
  func plainPath() -> [Accessible] {
    path { node in
      (descendant(of: node) ?? showingChild(of: node)).flatMap { $0.object.owner == node.object.owner ? $0 : nil }
    }
  }

  /// No toolkit's own answer is right throughout, so it is checked by its extents.
  func descendant(of node: Accessible) -> Accessible? {
    node.descendant(at: textPoint).flatMap { $0 != node && isOn($0) ? $0 : nil }
  }

  /// GTK 3 and Qt do not look into the pages of a notebook.
  func showingChild(of node: Accessible) -> Accessible? {
    for child in node.children(atMost: 32).reversed() {
      let states = child.states
      guard states.contains(.showing) else { continue }
      if isOn(child) { return child }
      // In GTK 3 a page is the child of its tab.
      if states.contains(.selected), child.role == .pageTab, let page = child.child(at: 0), isOn(page) { return page }
    }
    return nil
  }
}
