import CGTK
import PeekPopGLib
import PeekPopKit

extension Widget {
  /// A container that asks for no room, clips, and leaves its children to `arrange`.
  static func freeLayout(arrange: @escaping (Size) -> Void) -> Widget {
    let box: Widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0)
    g_object_set_data_full(box.cast(), "peekpop-arrange", UserData.retain(arrange)) { releaseUserData($0) }
    let measure: GtkCustomMeasureFunc = { _, _, _, minimum, natural, _, _ in
      minimum?.pointee = 0
      natural?.pointee = 0
    }
    let layout = gtk_custom_layout_new(nil, measure) { box, width, height, _ in
      let arrange = UserData<(Size) -> Void>.value(of: g_object_get_data(box?.cast(), "peekpop-arrange"))
      arrange?(Size(width: Double(width), height: Double(height)))
    }
    gtk_widget_set_layout_manager(box, layout)
    gtk_widget_set_overflow(box, GTK_OVERFLOW_HIDDEN)
    return box
  }

  var naturalSize: Size {
    let width = measure(GTK_ORIENTATION_HORIZONTAL, for: -1).natural
    return Size(width: Double(width), height: Double(measure(GTK_ORIENTATION_VERTICAL, for: width).natural))
  }

  /// Lays the widget out at `size`, or at its minimum if that is more, and scales `size` to fill `frame`.
  func place(in frame: Rect, size: Size? = nil) {
    let size = size ?? frame.size
    let wide = size.width.clamped(1, 32767).rounded()
    let high = size.height.clamped(1, 32767).rounded()
    let width = Swift.max(Int32(wide), measure(GTK_ORIENTATION_HORIZONTAL, for: -1).minimum)
    let height = Swift.max(Int32(high), measure(GTK_ORIENTATION_VERTICAL, for: width).minimum)
    // Text is sharp only unscaled and on whole pixels.
    let isScaled = frame.size != size
    let x = isScaled ? frame.x : frame.x.rounded()
    let y = isScaled ? frame.y : frame.y.rounded()
    var origin = graphene_point_t(x: Float(x), y: Float(y))
    var transform = gsk_transform_translate(nil, &origin)
    if isScaled { transform = gsk_transform_scale(transform, Float(frame.width / wide), Float(frame.height / high)) }
    gtk_widget_allocate(self, width, height, -1, transform)
  }

  private func measure(_ orientation: GtkOrientation, for other: Int32) -> (minimum: Int32, natural: Int32) {
    var minimum: Int32 = 0
    var natural: Int32 = 0
    gtk_widget_measure(self, orientation, other, &minimum, &natural, nil, nil)
    return (minimum, natural)
  }
}
