import CGTK
import CPeekPop
import PeekPopBridge
import PeekPopGLib
import PeekPopGTK

extension PreviewLink<Widget> {
  /// A box that holds the preview's content, whichever widget that is at the moment.
  func makeFrame() -> Widget {
    let frame: Widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0).styled(frameClass)
    gtk_box_set_homogeneous(frame.cast(), 1)
    let kept = Object(frame.raw)
    onContentChange = { [unowned self] in withExtendedLifetime(kept) { frame.hold(object.object("content")) } }
    onContentChange()
    return frame
  }
}

private let frameClass = "peekpop-content"

extension Widget {
  fileprivate func hold(_ content: Object?) {
    if let old = gtk_widget_get_first_child(self) { gtk_box_remove(cast(), old) }
    guard let content else { return }
    guard content.isInstance(of: gtk_widget_get_type()), !content.isInstance(of: gtk_native_get_type()) else {
      return pp_critical("PeekPopPreview:content must be a widget, and no window or popover")
    }
    if let parent = gtk_widget_get_parent(content.cast()) {
      // The same content may still be fading from its last peek.
      guard gtk_widget_has_css_class(parent, frameClass) != 0 else {
        return pp_critical("PeekPopPreview:content must not have a parent")
      }
      gtk_box_remove(parent.cast(), content.cast())
    }
    gtk_box_append(cast(), content.cast())
  }
}
