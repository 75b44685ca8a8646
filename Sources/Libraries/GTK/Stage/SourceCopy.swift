import CGTK
import PeekPopGLib
import PeekPopKit

extension Widget {
  /// A live picture of `rect` of the window that `widget` is in, to be drawn above the dimming.
  ///
  /// It pictures the window's whole content, because a widget such as a label has no background of its own.
  static func copy(of rect: Rect, around widget: Widget) -> Widget {
    let lineage = Array(widget.lineage)
    let content = lineage.dropLast().last
    let paintable = gtk_widget_paintable_new(content)
    let picture: Widget = gtk_picture_new_for_paintable(paintable)
    if let paintable { g_object_unref(paintable.raw) }
    var frame = lineage.last.flatMap { content?.bounds(in: $0) } ?? rect
    frame.x -= rect.x
    frame.y -= rect.y
    let copy = freeLayout { _ in picture.place(in: frame) }.styled("background", "peekpop-source")
    gtk_box_append(copy.cast(), picture)
    return copy
  }
}
