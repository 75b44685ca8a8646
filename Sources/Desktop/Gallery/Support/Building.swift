import CGTK
import PeekPopGTK
import PeekPopKit

/// Short ways to build a tree of widgets.
extension Widget {
  static func column(spacing: Int32 = 0, _ children: Widget...) -> Widget {
    box(GTK_ORIENTATION_VERTICAL, spacing: spacing, children)
  }

  static func row(spacing: Int32 = 0, _ children: Widget...) -> Widget {
    box(GTK_ORIENTATION_HORIZONTAL, spacing: spacing, children)
  }

  /// A row whose children share its width equally.
  static func evenRow(spacing: Int32, _ children: [Widget]) -> Widget {
    let row = box(GTK_ORIENTATION_HORIZONTAL, spacing: spacing, children)
    gtk_box_set_homogeneous(row.cast(), 1)
    return row
  }

  static func label(_ text: String, alignment: Float = 0) -> Widget {
    let label: Widget = gtk_label_new(text)
    gtk_label_set_xalign(label.opaque, alignment)
    gtk_label_set_ellipsize(label.opaque, PANGO_ELLIPSIZE_END)
    return label
  }

  /// Text that wraps to whatever width its neighbours need.
  static func paragraph(_ text: String) -> Widget {
    let label: Widget = gtk_label_new(text)
    gtk_label_set_xalign(label.opaque, 0)
    gtk_label_set_wrap(label.opaque, 1)
    gtk_label_set_max_width_chars(label.opaque, 10)
    return label
  }

  /// A heading, and beside it what to try.
  static func heading(_ title: String, advice: String) -> Widget {
    let heading = label(title).styled("heading")
    gtk_label_set_ellipsize(heading.opaque, PANGO_ELLIPSIZE_NONE)
    gtk_widget_set_valign(heading, GTK_ALIGN_START)
    return row(spacing: 10, heading, paragraph(advice).styled("dim-label").expanding(vertically: false))
  }

  /// `label` is what a screen reader calls it.
  static func button(_ child: Widget, label: String, onClick: (() -> Void)? = nil) -> Widget {
    let button: Widget = gtk_button_new()
    gtk_button_set_child(button.cast(), child)
    peekpop_widget_set_label(button, label)
    if let onClick { button.on("clicked") { _ in onClick() } }
    return button
  }

  /// A grid of equal cells that wraps with the window.
  static func flow(columns: ClosedRange<UInt32>, spacing: UInt32, _ children: [Widget]) -> Widget {
    let flow: Widget = gtk_flow_box_new()
    gtk_flow_box_set_selection_mode(flow.opaque, GTK_SELECTION_NONE)
    gtk_flow_box_set_homogeneous(flow.opaque, 1)
    gtk_flow_box_set_min_children_per_line(flow.opaque, columns.lowerBound)
    gtk_flow_box_set_max_children_per_line(flow.opaque, columns.upperBound)
    gtk_flow_box_set_column_spacing(flow.opaque, spacing)
    gtk_flow_box_set_row_spacing(flow.opaque, spacing)
    for child in children {
      gtk_flow_box_append(flow.opaque, child)
      gtk_widget_set_focusable(gtk_widget_get_parent(child), 0)
    }
    return flow
  }

  static func drawing(_ draw: @escaping (Painter, Size) -> Void) -> Widget {
    let area: Widget = gtk_drawing_area_new()
    let callback: GtkDrawingAreaDrawFunc = { _, cairo, width, height, data in
      let size = Size(width: Double(width), height: Double(height))
      Box<(Painter, Size) -> Void>.value(of: data)?(Painter(cairo: cairo), size)
    }
    gtk_drawing_area_set_draw_func(area.cast(), callback, Box.retain(draw)) { releaseBox($0) }
    return area
  }

  /// An icon of the theme, or from a file if `name` is a path.
  static func icon(_ name: String, pixels: Int32) -> Widget {
    let icon = g_icon_new_for_string(name, nil)
    let image: Widget = gtk_image_new_from_gicon(icon)
    if let icon { g_object_unref(icon.raw) }
    gtk_image_set_pixel_size(image.opaque, pixels)
    return image
  }

  var size: Size { Size(width: Double(gtk_widget_get_width(self)), height: Double(gtk_widget_get_height(self))) }

  @discardableResult
  func styled(_ classes: String...) -> Widget {
    for name in classes { gtk_widget_add_css_class(self, name) }
    return self
  }

  /// Adds an event controller, and returns it.
  func add(_ controller: OpaquePointer, phase: GtkPropagationPhase = GTK_PHASE_BUBBLE) -> OpaquePointer {
    gtk_event_controller_set_propagation_phase(controller, phase)
    gtk_widget_add_controller(self, controller)
    return controller
  }

  var text: String {
    get { String(cString: gtk_label_get_text(opaque)) }
    nonmutating set { gtk_label_set_text(opaque, newValue) }
  }

  var isVisible: Bool {
    get { gtk_widget_get_visible(self) != 0 }
    nonmutating set { gtk_widget_set_visible(self, newValue ? 1 : 0) }
  }

  func append(_ child: Widget) { gtk_box_append(cast(), child) }

  func sized(width: Int32 = -1, height: Int32 = -1) -> Widget {
    gtk_widget_set_size_request(self, width, height)
    return self
  }

  func expanding(vertically: Bool = true) -> Widget {
    gtk_widget_set_hexpand(self, 1)
    gtk_widget_set_vexpand(self, vertically ? 1 : 0)
    return self
  }

  func centered() -> Widget {
    gtk_widget_set_halign(self, GTK_ALIGN_CENTER)
    gtk_widget_set_valign(self, GTK_ALIGN_CENTER)
    return self
  }

  /// Cuts the content off at the corners that the CSS class gives it.
  func clipped(_ cssClass: String = "rounded") -> Widget {
    gtk_widget_set_overflow(self, GTK_OVERFLOW_HIDDEN)
    return styled(cssClass)
  }

  func scrolling() -> Widget {
    let scroller: Widget = gtk_scrolled_window_new()
    gtk_scrolled_window_set_policy(scroller.opaque, GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC)
    gtk_scrolled_window_set_child(scroller.opaque, self)
    gtk_viewport_set_scroll_to_focus(gtk_scrolled_window_get_child(scroller.opaque).opaque, 1)
    return scroller
  }

  /// Which of `children` is at a point of this widget, and where it is.
  func hit(_ point: Point, among children: [Widget]) -> (index: Int, rect: Rect)? {
    for (index, child) in children.enumerated() {
      if let rect = child.bounds(in: self), rect.contains(point) { return (index, rect) }
    }
    return nil
  }

  func bounds(in other: Widget) -> Rect? {
    var rect = graphene_rect_t()
    guard gtk_widget_compute_bounds(self, other, &rect) != 0 else { return nil }
    return Rect(
      x: Double(rect.origin.x), y: Double(rect.origin.y), width: Double(rect.size.width),
      height: Double(rect.size.height))
  }

  private static func box(_ orientation: GtkOrientation, spacing: Int32, _ children: [Widget]) -> Widget {
    let box: Widget = gtk_box_new(orientation, spacing)
    for child in children { box.append(child) }
    return box
  }
}
