import CGTK
import PeekPopGLib
import PeekPopKit

/// Any GTK widget.
public typealias Widget = UnsafeMutablePointer<GtkWidget>

extension Widget {
  package var size: Size {
    Size(width: Double(gtk_widget_get_width(self)), height: Double(gtk_widget_get_height(self)))
  }

  /// False where the user has asked for reduced motion.
  package var animates: Bool { peekpop_widget_animates(self) != 0 }

  /// The widget, its parent, and so on up to the window.
  var lineage: some Sequence<Widget> { sequence(first: self) { gtk_widget_get_parent($0) } }

  /// Whether a list, grid or column view uses the widget for one item after another.
  var isRecycled: Bool {
    lineage.dropFirst().contains(where: \.isRecycledRow)
  }

  /// Whether this is the part of a list or a grid that takes the focus for an item.
  var isRow: Bool {
    isRecycledRow || isInstance(of: gtk_list_box_row_get_type())
      || isInstance(of: gtk_flow_box_child_get_type())
  }

  var isRightToLeft: Bool { gtk_widget_get_direction(self) == GTK_TEXT_DIR_RTL }

  /// GTK keeps these types private.
  private var isRecycledRow: Bool {
    ["GtkListItemWidget", "GtkColumnViewCell", "GtkColumnViewCellWidget", "GtkColumnViewRowWidget"].contains(
      String(cString: g_type_name_from_instance(cast())))
  }

  @discardableResult
  package func styled(_ classes: String...) -> Widget {
    for name in classes { gtk_widget_add_css_class(self, name) }
    return self
  }

  package func bounds(in other: Widget) -> Rect? {
    var rect = graphene_rect_t()
    guard gtk_widget_compute_bounds(self, other, &rect) != 0 else { return nil }
    return Rect(
      x: Double(rect.origin.x), y: Double(rect.origin.y), width: Double(rect.size.width),
      height: Double(rect.size.height))
  }

  package func convert(_ point: Point, to other: Widget) -> Point? {
    var given = graphene_point_t(x: Float(point.x), y: Float(point.y))
    var result = graphene_point_t()
    guard gtk_widget_compute_point(self, other, &given, &result) != 0 else { return nil }
    return Point(x: Double(result.x), y: Double(result.y))
  }

  /// Adds an event controller, and returns it.
  @discardableResult
  package func add(_ controller: OpaquePointer, phase: GtkPropagationPhase = GTK_PHASE_BUBBLE) -> OpaquePointer {
    gtk_event_controller_set_propagation_phase(controller, phase)
    gtk_widget_add_controller(self, controller)
    return controller
  }

  /// Calls `step` before every frame, with the seconds since the last, until it returns false.
  package func onEveryFrame(_ step: @escaping (Double) -> Bool) {
    var last = g_get_monotonic_time()
    let tick = { () -> Bool in
      let now = g_get_monotonic_time()
      defer { last = now }
      return step(Double(now - last) / 1e6)
    }
    let callback: GtkTickCallback = { _, _, data in UserData<() -> Bool>.value(of: data)?() == true ? 1 : 0 }
    gtk_widget_add_tick_callback(self, callback, UserData.retain(tick)) { releaseUserData($0) }
  }

  /// Adds a style sheet to the widget's display.
  package func addStyleSheet(_ text: String, priority: Int32) {
    guard let provider = gtk_css_provider_new() else { return }
    gtk_css_provider_load_from_data(provider, text, -1)
    gtk_style_context_add_provider_for_display(gtk_widget_get_display(self), provider.opaque, guint(priority))
    g_object_unref(provider)
  }

  /// An icon of the theme, or from a file if `name` is a path.
  package static func icon(_ name: String, pixels: Int32) -> Widget {
    let icon = g_icon_new_for_string(name, nil)
    let image: Widget = gtk_image_new_from_gicon(icon)
    if let icon { g_object_unref(icon.raw) }
    gtk_image_set_pixel_size(image.opaque, pixels)
    return image
  }
}
