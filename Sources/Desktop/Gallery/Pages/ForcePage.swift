import CGTK
import PeekPopGTK

/// What an app can draw for itself: from the two phases of a press, and from raw force.
func forcePage(_ context: PageContext) -> Widget {
  let flower = Widget.column(
    spacing: 10, .heading("Two phases", advice: "Press until it blooms."), FlowerView(context).widget)
  let canvas = Widget.column(
    spacing: 10, .heading("Raw force", advice: "Paint lightly, then firmly."), CanvasView(context).widget)
  return .evenRow(spacing: 20, [flower, canvas]).styled("page")
}
