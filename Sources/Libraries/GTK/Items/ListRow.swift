import CGTK
import PeekPopGLib
import PeekPopKit

/// A row of a list or a cell of a grid, as it is at the moment of a press.
public struct ListRow {
  /// Where the row is in its model.
  public let position: Int
  /// The model's item, which the row keeps. In a `GtkListBox` or a `GtkFlowBox` it is the row's widget.
  public let item: OpaquePointer
  /// The row's bounds in the widget that was asked, for a preview's source.
  public let rect: Rect?
}

extension Widget {
  /// The row at a point, in this list, grid or column view or in one inside this widget.
  ///
  /// Ask this in one source on the view. Rows then need nothing of their own, and recycling cannot confuse them. It
  /// finds every row that can be activated or selected, with any factory.
  public func listRow(at point: Point) -> ListRow? {
    guard let picked = gtk_widget_pick(self, point.x, point.y, GtkPickFlags(rawValue: 0)) else { return nil }
    for row in picked.lineage.prefix(while: { $0 != self }) {
      guard let (position, item) = row.placeInBox ?? row.placeInView else { continue }
      return ListRow(position: position, item: item, rect: row.bounds(in: self))
    }
    return nil
  }

  private var placeInBox: (position: Int, item: OpaquePointer)? {
    var index: Int32 = -1
    if isInstance(of: gtk_list_box_row_get_type()) { index = gtk_list_box_row_get_index(cast()) }
    if isInstance(of: gtk_flow_box_child_get_type()) { index = gtk_flow_box_child_get_index(cast()) }
    return index < 0 ? nil : (Int(index), opaque)
  }

  private var placeInView: (position: Int, item: OpaquePointer)? {
    guard let view = gtk_widget_get_parent(self) else { return nil }
    var model: OpaquePointer?
    if view.isInstance(of: gtk_list_view_get_type()) { model = gtk_list_view_get_model(view.opaque) }
    if view.isInstance(of: gtk_grid_view_get_type()) { model = gtk_grid_view_get_model(view.opaque) }
    guard let model, let position = positionInView, let item = g_list_model_get_item(model, position) else {
      return nil
    }
    g_object_unref(item)
    return (Int(position), OpaquePointer(item))
  }

  /// GTK has no call for this. But a row names its position when it asks the view to activate or select it, so this
  /// has it ask, and catches the request before the view does.
  private var positionInView: UInt32? {
    guard let group = g_simple_action_group_new() else { return nil }
    var position: UInt32?
    for (name, type) in [("activate-item", "u"), ("select-item", "(ubb)")] {
      let parameter = g_variant_type_new(type)
      defer { g_variant_type_free(parameter) }
      guard let action = g_simple_action_new(name, parameter) else { continue }
      action.on("activate") {
        let value = type == "u" ? g_variant_ref($0.pointer(0)) : g_variant_get_child_value($0.pointer(0), 0)
        position = g_variant_get_uint32(value)
        g_variant_unref(value)
      }
      g_action_map_add_action(group.opaque, action)
      g_object_unref(action.raw)
    }
    gtk_widget_insert_action_group(self, "list", group.opaque)
    gtk_widget_activate(self)
    if position == nil {
      let neitherModifyNorExtend = [g_variant_new_boolean(0), g_variant_new_boolean(0)]
      let parameter = g_variant_ref_sink(g_variant_new_tuple(neitherModifyNorExtend, 2))
      gtk_widget_activate_action_variant(self, "listitem.select", parameter)
      g_variant_unref(parameter)
    }
    gtk_widget_insert_action_group(self, "list", nil)
    g_object_unref(group)
    return position
  }
}
