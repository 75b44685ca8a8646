import CGTK
import PeekPopGLib
import PeekPopKit

/// A list of preview actions, as buttons.
final class ActionListView {
  let widget: Widget
  private let column: Widget
  private let rows: [Widget]

  init(_ actions: [PreviewAction], onChoose: @escaping (Int) -> Void) {
    widget = gtk_scrolled_window_new().styled("peekpop-actions")
    column = peekpop_widget_new(gtk_box_get_type(), GTK_ACCESSIBLE_ROLE_MENU)
    rows = actions.map(Self.row)
    gtk_orientable_set_orientation(column.opaque, GTK_ORIENTATION_VERTICAL)
    gtk_scrolled_window_set_child(widget.opaque, column)
    gtk_scrolled_window_set_policy(widget.opaque, GTK_POLICY_NEVER, GTK_POLICY_EXTERNAL)
    gtk_viewport_set_scroll_to_focus(gtk_scrolled_window_get_child(widget.opaque).opaque, 1)
    gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN)
    for (index, row) in rows.enumerated() {
      // The way back comes first, as in GTK's own menus.
      if actions[index].isBack { gtk_box_prepend(column.cast(), row) } else { gtk_box_append(column.cast(), row) }
      row.on("clicked") { _ in onChoose(index) }
    }
  }

  var naturalSize: Size { column.naturalSize }

  /// Puts the first action at the bottom, for a list that opens above the finger.
  func reverse() {
    for row in rows { gtk_box_reorder_child_after(column.cast(), row, nil) }
  }

  func highlight(_ highlighted: Int?) {
    for (index, row) in rows.enumerated() {
      gtk_widget_remove_css_class(row, "highlighted")
      // Focusing the row makes a screen reader say it, and scrolls a long list to it.
      if index == highlighted { gtk_widget_grab_focus(row.styled("highlighted")) }
    }
  }

  func row(at point: Point, of other: Widget) -> Int? {
    guard widget.bounds(in: other)?.contains(point) == true else { return nil }
    return rows.firstIndex { $0.bounds(in: other)?.contains(point) == true }
  }

  private static func row(for action: PreviewAction) -> Widget {
    let text: Widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0)
    gtk_widget_set_hexpand(text, 1)
    gtk_widget_set_valign(text, GTK_ALIGN_CENTER)
    gtk_box_append(text.cast(), label(action.title))
    if let subtitle = action.subtitle { gtk_box_append(text.cast(), label(subtitle).styled("subtitle")) }

    let line: Widget = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12)
    gtk_box_append(line.cast(), text)
    if action.isBack { gtk_box_prepend(line.cast(), .icon("go-previous-symbolic", pixels: 16)) }
    let marks = [
      action.isBack ? nil : action.icon, action.style == .selected ? "object-select-symbolic" : nil,
      action.children == nil ? nil : "go-next-symbolic",
    ]
    for case let name? in marks { gtk_box_append(line.cast(), .icon(name, pixels: 16)) }

    let button: Widget = peekpop_widget_new(gtk_button_get_type(), GTK_ACCESSIBLE_ROLE_MENU_ITEM)
    gtk_button_set_child(button.cast(), line)
    peekpop_widget_set_label(button, action.title)
    if action.isBack { button.styled("back") }
    return action.style == .destructive ? button.styled("destructive") : button
  }

  private static func label(_ text: String) -> Widget {
    let label: Widget = gtk_label_new(text)
    gtk_label_set_xalign(label.opaque, 0)
    gtk_label_set_ellipsize(label.opaque, PANGO_ELLIPSIZE_END)
    gtk_label_set_max_width_chars(label.opaque, 40)
    return label
  }
}
