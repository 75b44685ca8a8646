import CGTK
import PeekPopGLib
import PeekPopKit

/// Keeps a controller or an interaction on a widget, until it is removed or the widget is disposed.
final class Attachment {
  /// For GTK's thread only.
  nonisolated(unsafe) private static var all: [Widget: [Attachment]] = [:]

  let owner: AnyObject
  private let input: WidgetInput
  private let presenter: PeekPresenter?

  init(_ owner: AnyObject, input: WidgetInput, presenter: PeekPresenter? = nil) {
    self.owner = owner
    self.input = input
    self.presenter = presenter
  }

  func add(to widget: Widget) {
    if Self.all[widget] == nil {
      let forget: GWeakNotify = { _, object in
        guard let widget: Widget = object?.cast() else { return }
        for attachment in Attachment.all.removeValue(forKey: widget) ?? [] { attachment.end() }
      }
      g_object_weak_ref(widget.cast(), forget, nil)
    }
    Self.all[widget, default: []].append(self)
  }

  static func remove(from widget: Widget, where isMeant: (Attachment) -> Bool = { _ in true }) {
    let removed = all[widget]?.filter(isMeant) ?? []
    all[widget]?.removeAll { attachment in removed.contains { $0 === attachment } }
    for attachment in removed { attachment.end() }
  }

  static func remove(_ owner: AnyObject) {
    guard let widget = all.first(where: { $0.value.contains { $0.owner === owner } })?.key else { return }
    remove(from: widget) { $0.owner === owner }
  }

  private func end() {
    presenter?.forgetWidget()
    input.detach()
    // Inside one of the app's callbacks, the dismissal is still to come.
    runLater { withExtendedLifetime(self) {} }
  }
}
