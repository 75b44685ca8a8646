import PeekPopGTK
import PeekPopKit

/// What a page may ask of the window around it.
struct PageContext {
  let router: PressRouter
  let trace: Trace
  let open: (Place) -> Void
  let notify: (String) -> Void

  /// A preview whose pop opens `place`.
  func preview(
    of place: Place, size: Size, from rect: Rect?, content: @escaping (Preview<Widget>) -> Widget
  ) -> Preview<Widget> {
    let preview = Preview<Widget>(size: size, sourceRect: rect) {
      trace("peek \(place.name)")
      return content($0)
    }
    preview.onOpen = { open(place) }
    preview.onDismiss = { trace("dismiss") }
    return preview
  }
}
