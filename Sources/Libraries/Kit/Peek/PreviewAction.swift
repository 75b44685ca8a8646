/// Something to do with an item, offered under its preview.
public struct PreviewAction {
  /// How an action looks.
  @nonexhaustive
  public enum Style: Sendable {
    /// Like any other.
    case `default`
    /// With a check mark.
    case selected
    /// In a warning colour.
    case destructive
  }

  /// What the action is called.
  public var title: String
  /// A second, smaller line.
  public var subtitle: String?
  /// The name of an icon of the theme, or the path of one.
  public var icon: String?
  /// How it looks.
  public var style: Style
  /// The list that a group opens. Nil for an action that is no group.
  public let children: [PreviewAction]?
  let handler: () -> Void

  /// Makes an action whose handler runs once the preview has been dismissed.
  public init(_ title: String, style: Style = .default, handler: @escaping () -> Void) {
    self.title = title
    self.style = style
    self.children = nil
    self.handler = handler
  }

  /// Makes a group, which opens a second list.
  public init(_ title: String, style: Style = .default, children: [PreviewAction]) {
    self.title = title
    self.style = style
    self.children = children
    self.handler = {}
  }
}

/// The list of actions that shows, the lists above it, and the row that is highlighted.
struct ActionList {
  private(set) var actions: [PreviewAction]
  private(set) var highlighted: Int?
  private var parents: [(actions: [PreviewAction], row: Int)] = []

  /// Nil if there is nothing to choose.
  init?(_ actions: [PreviewAction]) {
    self.actions = Self.withoutEmptyGroups(actions)
    if self.actions.isEmpty { return nil }
  }

  mutating func highlight(_ row: Int?) { highlighted = row.flatMap { actions.indices.contains($0) ? $0 : nil } }

  mutating func moveHighlight(by direction: Int) {
    highlighted = highlighted.map { ($0 + direction + actions.count) % actions.count } ?? 0
  }

  /// The action to run, or nil if the row is none or opened a group.
  mutating func choose(_ row: Int) -> PreviewAction? {
    guard actions.indices.contains(row) else { return nil }
    guard let children = actions[row].children else { return actions[row] }
    parents.append((actions, row))
    actions = Self.withoutEmptyGroups(children)
    highlighted = highlighted.map { _ in 0 }
    return nil
  }

  mutating func leaveGroup() {
    if let parent = parents.popLast() { (actions, highlighted) = (parent.actions, parent.row) }
  }

  private static func withoutEmptyGroups(_ actions: [PreviewAction]) -> [PreviewAction] {
    actions.filter { $0.children.map { !withoutEmptyGroups($0).isEmpty } ?? true }
  }
}
