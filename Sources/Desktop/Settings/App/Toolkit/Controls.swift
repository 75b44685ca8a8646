import CAdwaita
import PeekPopGLib
import PeekPopGTK

/// A switch that tells only of the user's changes.
final class Toggle {
  private let widget: Widget
  private var shown = false

  init(_ widget: Widget, onChange: @escaping (Bool) -> Void) {
    self.widget = widget
    widget.on("notify::active") { [weak self] _ in
      guard let self, widget.flag("active") != shown else { return }
      shown.toggle()
      onChange(shown)
    }
  }

  func show(_ isOn: Bool) {
    // Setting it again would call off a change that the user has made, and whose knob is still sliding.
    guard isOn != shown else { return }
    shown = isOn
    widget.set("active", isOn)
  }
}

/// A slider with a named stop for each case, which tells only of the user's changes.
final class Stops<Value: CaseIterable & Equatable> {
  private let scale: Widget
  private let values = Array(Value.allCases)
  private let title: (Value) -> String
  private var shown = 0

  init(_ scale: Widget, title: @escaping (Value) -> String, onChange: @escaping (Value) -> Void) {
    self.scale = scale
    self.title = title
    gtk_range_set_range(scale.cast(), 0, Double(values.count - 1))
    gtk_range_set_increments(scale.cast(), 1, 1)
    for (index, value) in values.enumerated() {
      gtk_scale_add_mark(scale.cast(), Double(index), GTK_POS_BOTTOM, title(value).asMarkup)
    }
    scale.on("value-changed") { [weak self] _ in
      guard let self, case let index = Int(gtk_range_get_value(scale.cast()).rounded()), index != shown else { return }
      show(values[index])
      onChange(values[index])
    }
  }

  func show(_ value: Value) {
    shown = values.firstIndex(of: value) ?? 0
    gtk_range_set_value(scale.cast(), Double(shown))
    peekpop_widget_set_value_text(scale, title(value))
  }
}

/// A row with a list to choose from.
struct Choice<Value: Equatable> {
  let row: Widget
  private let values: [Value]

  init(_ row: Widget, among options: [(title: String, value: Value)]) {
    self.row = row
    values = options.map(\.value)
    let titles = gtk_string_list_new(nil)
    for option in options { gtk_string_list_append(titles, option.title) }
    adw_combo_row_set_model(row.cast(), titles)
    g_object_unref(titles?.raw)
  }

  /// libadwaita has that from 1.4 on, as every desktop with cards does.
  func allowSearching() {
    guard adw_get_minor_version() >= 4 else { return }
    let title = gtk_property_expression_new(gtk_string_object_get_type(), nil, "string")
    adw_combo_row_set_expression(row.cast(), title)
    gtk_expression_unref(title)
    row.set("enable-search", true)
  }

  /// Setting one that is not in the list chooses the last.
  var value: Value {
    get { values[min(row.number("selected"), values.count - 1)] }
    nonmutating set { row.set("selected", values.firstIndex(of: newValue) ?? values.count - 1) }
  }
}
