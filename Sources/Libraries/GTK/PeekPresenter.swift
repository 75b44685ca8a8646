import CGTK
import PeekPopGLib
import PeekPopKit

/// Gives each peek of a widget a stage of its own, so that one can still fade while the next begins.
final class PeekPresenter {
  private var widget: Widget?
  private weak var controller: PeekController<Widget>?
  private var stage: Stage?
  /// Kept alive for the app, which may use it until its last callback even if the window closes first.
  private var content: Widget?

  init(_ widget: Widget, drawing controller: PeekController<Widget>) {
    self.widget = widget
    self.controller = controller
    controller.onUpdate = { [weak self] in self?.draw($0) }
    controller.rowAtPoint = { [weak self] point in self?.widget.flatMap { self?.stage?.row(at: point, of: $0) } }
  }

  /// What shows can still be dismissed, but nothing new is drawn.
  func forgetWidget() { widget = nil }

  private func draw(_ update: PeekUpdate<Widget>) {
    switch update {
    case .hint(let source, let progress):
      stage(for: source)?.hint(progress: progress)
    case .show(let content, let size, let source, let hasActions):
      self.content = content
      if let content { g_object_ref_sink(content) }
      stage(for: source)?.show(content, size: size, hasActions: hasActions)
    case .commit(let progress):
      stage?.commit(progress: progress)
    case .resize(let size):
      stage?.resize(to: size)
    case .change(let source, let hasActions):
      stage(for: source)?.setArrow(isShown: hasActions)
    case .position(let text):
      stage?.show(position: text)
    case .actions(let actions):
      stage?.show(actions)
    case .highlight(let row):
      stage?.highlight(row)
    case .dismiss(let opened):
      stage?.dismiss(opened: opened)
      if let content { runLater { g_object_unref(content) } }
      stage = nil
      content = nil
    }
  }

  private func stage(for source: Rect?) -> Stage? {
    guard let widget else { return nil }
    if let stage {
      stage.move(to: source, of: widget)
      return stage
    }
    stage = Stage(over: widget, source: source)
    stage?.onChoose = { [weak controller] in controller?.chooseAction(at: $0) }
    stage?.onClickOutside = { [weak controller] in controller?.cancel() }
    return stage
  }
}
