import CAdwaita
import PeekPopGLib
import PeekPopGTK
import PeekPopProtocol
import PeekPopSystem

/// The finger's force as a bar. GTK draws it once a frame while the force changes, and not at all otherwise.
final class Meter {
  private let scale: Widget
  private var marked: Levels?
  private var fullScale = 0.0

  init(_ scale: Widget) { self.scale = scale }

  /// - Parameter levels: Nil for a bar without marks.
  func mark(_ levels: Levels?, fullScale: Double) {
    guard levels != marked || fullScale != self.fullScale else { return }
    marked = levels
    self.fullScale = fullScale
    gtk_range_set_range(scale.cast(), 0, fullScale)
    gtk_scale_clear_marks(scale.cast())
    guard let levels else { return }
    gtk_scale_add_mark(scale.cast(), min(levels.peek, fullScale), GTK_POS_BOTTOM, localized("Peek").asMarkup)
    gtk_scale_add_mark(scale.cast(), min(levels.pop, fullScale), GTK_POS_BOTTOM, localized("Pop").asMarkup)
  }

  func show(force: Double) { gtk_range_set_value(scale.cast(), force) }
}
