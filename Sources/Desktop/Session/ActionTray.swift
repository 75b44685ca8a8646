import PeekPopModel

import struct PeekPopKit.ActionList
import struct PeekPopKit.PreviewAction

/// The actions under a card: whether they show, and what the finger, the pointer and the keys do to them.
final class ActionTray {
  private static let revealingMM = 10.0

  /// Asks for the actions of the card that shows.
  var load: (@escaping ([PreviewAction]) -> Void) -> Pending? = { _ in nil }
  var onChange: () -> Void = {}
  var onHighlight: (Int?) -> Void = { _ in }

  /// True from the moment that they are asked for.
  private(set) var isOpen = false
  private var list: ActionList?
  private var work: Pending?

  var highlighted: Int? { list?.highlighted }

  var rows: [Presentation.Action] {
    list?.actions.map { Presentation.Action($0.title, icon: $0.icon, leadsOn: $0.children != nil) } ?? []
  }

  /// Sliding halfway back hides them again.
  func follow(upMM: Double) {
    if upMM >= Self.revealingMM { open() }
    guard isOpen, upMM < Self.revealingMM / 2 else { return }
    close()
    onChange()
  }

  func open(highlighting: Bool = false) {
    guard !isOpen else { return }
    isOpen = true
    work = load { [weak self] actions in
      guard let self else { return }
      list = ActionList(actions)
      if highlighting { list?.moveHighlight(by: 1) }
      onChange()
    }
  }

  func close() { (isOpen, list, work) = (false, nil, nil) }

  func point(at row: Int?) { highlight { $0.highlight(row) } }

  func press(_ key: SurfaceEvent.Key) {
    switch key {
    case .up where isOpen, .down where isOpen: highlight { $0.moveHighlight(by: key == .up ? -1 : 1) }
    case .up, .down: open(highlighting: true)
    case .left:
      list?.leaveGroup()
      onChange()
    case .right:
      if let row = highlighted, rows[row].leadsOn { choose(row) }
    }
  }

  func choose(_ row: Int) {
    if let action = list?.choose(row) { action.handler() } else { onChange() }
  }

  private func highlight(_ change: (inout ActionList) -> Void) {
    guard var changed = list else { return }
    change(&changed)
    let hasMoved = changed.highlighted != highlighted
    list = changed
    if hasMoved { onHighlight(highlighted) }
  }
}
