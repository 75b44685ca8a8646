import CAdwaita
import PeekPopGLib
import PeekPopGTK
import PeekPopSystem
import PeekPopText

/// The widgets of one `.ui` file. They live at least as long as this does, and a window until it is closed.
final class Interface {
  private let builder = gtk_builder_new()

  init(_ xml: [UInt8]) {
    gtk_builder_set_translation_domain(builder, textDomain)
    do {
      _ = try GLibError.check { gtk_builder_add_from_string(builder, String(decoding: xml, as: UTF8.self), -1, &$0) }
    } catch {
      preconditionFailure("a built-in interface does not load: \(error)")
    }
  }

  deinit { g_object_unref(builder?.raw) }

  subscript(id: String) -> Widget {
    guard let object = gtk_builder_get_object(builder, id) else { preconditionFailure("no widget has the id \(id)") }
    return object.cast()
  }
}

/// Properties by name, which stay the same where libadwaita's functions change their types or are deprecated.
extension Widget {
  func set(_ property: String, _ text: String) { set(property) { g_value_set_string($0, text) } }
  func set(_ property: String, _ flag: Bool) { set(property) { g_value_set_boolean($0, flag ? 1 : 0) } }
  func set(_ property: String, _ number: Int) { set(property) { g_value_set_uint($0, guint(number)) } }

  func text(_ property: String) -> String { get(property) { g_value_get_string($0).map(String.init(cString:)) ?? "" } }
  func flag(_ property: String) -> Bool { get(property) { g_value_get_boolean($0) != 0 } }
  func number(_ property: String) -> Int { get(property) { Int(g_value_get_uint($0)) } }

  func set(style: String, _ isOn: Bool) {
    if isOn { gtk_widget_add_css_class(self, style) } else { gtk_widget_remove_css_class(self, style) }
  }

  /// What a screen reader calls it.
  func setName(_ name: String) { peekpop_widget_set_label(self, name) }

  /// Setting a property to the value that it has would still lay the window out again.
  func show(_ label: String) { if text("label") != label { set("label", label) } }

  private func set(_ property: String, _ fill: (UnsafeMutablePointer<GValue>) -> Void) {
    get(property) { value in
      fill(value)
      g_object_set_property(cast(), property, value)
    }
  }

  private func get<Value>(_ property: String, _ read: (UnsafeMutablePointer<GValue>) -> Value) -> Value {
    var value = GValue()
    g_object_get_property(cast(), property, &value)
    defer { g_value_unset(&value) }
    return read(&value)
  }
}

extension String {
  /// For the titles of rows, groups and toasts, which libadwaita reads as markup.
  var asMarkup: String { printable.escapedForMarkup }
}
