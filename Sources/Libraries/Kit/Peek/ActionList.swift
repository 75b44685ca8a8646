/// The list of actions that shows, the lists above it, and the row that is highlighted.
package struct ActionList {
  package private(set) var actions: [PreviewAction]
  package private(set) var highlighted: Int?
  private var parents: [(actions: [PreviewAction], row: Int)] = []

  /// Nil if there is nothing to choose.
  package init?(_ actions: [PreviewAction]) {
    self.actions = Self.withoutEmptyGroups(actions)
    if self.actions.isEmpty { return nil }
  }

  /// A list of other actions, at the same group and row as far as they still exist.
  func replaced(by actions: [PreviewAction]) -> ActionList? {
    guard var list = ActionList(actions) else { return nil }
    for parent in parents {
      let title = parent.actions[parent.row].title
      guard let row = list.actions.firstIndex(where: { $0.title == title && $0.children != nil }) else { return list }
      _ = list.choose(row)
    }
    // By title and not by row, so that Enter never runs an action that has slipped under the highlight.
    if let old = highlighted.map({ self.actions[$0] }) {
      list.highlighted = list.actions.firstIndex { $0.title == old.title && $0.isBack == old.isBack }
    }
    return list
  }

  package mutating func highlight(_ row: Int?) { highlighted = row.flatMap { actions.indices.contains($0) ? $0 : nil } }

  package mutating func moveHighlight(by direction: Int) {
    highlighted = highlighted.map { ($0 + direction + actions.count) % actions.count } ?? 0
  }

  /// The action to run, or nil if the row is none or led to another list.
  package mutating func choose(_ row: Int) -> PreviewAction? {
    guard actions.indices.contains(row) else { return nil }
    let action = actions[row]
    if action.isBack {
      leaveGroup()
      return nil
    }
    guard let children = action.children else { return action }
    var back = PreviewAction(action.title) {}
    back.icon = "go-previous-symbolic"
    back.isBack = true
    parents.append((actions, row))
    actions = Self.withoutEmptyGroups(children) + [back]
    highlighted = highlighted.map { _ in 0 }
    return nil
  }

  package mutating func leaveGroup() {
    guard let parent = parents.popLast() else { return }
    actions = parent.actions
    highlighted = highlighted.map { _ in parent.row }
  }

  private static func withoutEmptyGroups(_ actions: [PreviewAction]) -> [PreviewAction] {
    actions.filter { $0.children.map { !withoutEmptyGroups($0).isEmpty } ?? true }
  }
}
