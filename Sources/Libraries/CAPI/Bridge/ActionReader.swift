import CPeekPop
import PeekPopGLib
import PeekPopKit

/// Runs the action of a menu's item, with its target.
package typealias ActionRunner = (_ name: String, _ target: OpaquePointer?) -> Void

/// Turns a preview's `PeekPopAction`s and its `GMenuModel` into the kit's actions.
struct ActionReader {
  /// A menu can contain itself, so reading stops after this many items.
  private var itemsLeft = 1000
  private let run: ActionRunner

  static func actions(of preview: Object, run: @escaping ActionRunner) -> [PreviewAction] {
    var reader = ActionReader(run: run)
    return reader.actions(in: preview, depth: 0) + reader.items(in: preview.object("menu-model"), depth: 0)
  }

  private mutating func admits(depth: Int) -> Bool {
    itemsLeft -= 1
    return itemsLeft >= 0 && depth <= PP_DEEPEST_GROUP
  }

  private mutating func actions(in owner: Object, depth: Int) -> [PreviewAction] {
    guard let list = owner.object("actions") else { return [] }
    var actions: [PreviewAction] = []
    for index in 0..<g_list_model_get_n_items(list.opaque) {
      guard admits(depth: depth), let object = Object(taking: g_list_model_get_item(list.opaque, index)) else { break }
      var action = action(object.text("title") ?? "", children: self.actions(in: object, depth: depth + 1)) {
        object.emit("activate")
      }
      action.subtitle = object.text("subtitle")
      action.icon = object.text("icon")
      switch PeekPopActionStyle(object.choice("style")) {
      case PEEKPOP_ACTION_STYLE_SELECTED: action.style = .selected
      case PEEKPOP_ACTION_STYLE_DESTRUCTIVE: action.style = .destructive
      default: break
      }
      actions.append(action)
    }
    return actions
  }

  private mutating func items(in menu: Object?, depth: Int) -> [PreviewAction] {
    guard let menu else { return [] }
    var actions: [PreviewAction] = []
    for index in 0..<max(g_menu_model_get_n_items(menu.cast()), 0) {
      guard admits(depth: depth) else { break }
      let item = MenuItem(menu: menu, index: index)
      actions += items(in: item.link("section"), depth: depth + 1)
      let children = items(in: item.link("submenu"), depth: depth + 1)
      let name = item.text("action")
      guard let label = item.text("label"), name != nil || !children.isEmpty else { continue }
      let target = item.attribute("target")
      var action = action(label.withoutMnemonic, children: children) { [run] in
        withExtendedLifetime(target) { run(name ?? "", target?.pointer) }
      }
      action.icon = item.icon
      if item.text("style") == "destructive" { action.style = .destructive }
      if item.text("style") == "selected" { action.style = .selected }
      actions.append(action)
    }
    return actions
  }

  private func action(_ title: String, children: [PreviewAction], handler: @escaping () -> Void) -> PreviewAction {
    children.isEmpty ? PreviewAction(title, handler: handler) : PreviewAction(title, children: children)
  }
}

private struct MenuItem {
  final class Attribute {
    let pointer: OpaquePointer

    init(taking pointer: OpaquePointer) { self.pointer = pointer }

    deinit { g_variant_unref(pointer) }
  }

  let menu: Object
  let index: Int32

  func link(_ name: String) -> Object? { Object(taking: g_menu_model_get_item_link(menu.cast(), index, name)) }

  func attribute(_ name: String) -> Attribute? {
    g_menu_model_get_item_attribute_value(menu.cast(), index, name, nil).map(Attribute.init)
  }

  func text(_ name: String) -> String? {
    guard let value = attribute(name), g_variant_classify(value.pointer) == G_VARIANT_CLASS_STRING else { return nil }
    return withExtendedLifetime(value) { String(cString: g_variant_get_string(value.pointer, nil)) }
  }

  var icon: String? {
    guard let value = attribute("icon") else { return nil }
    defer { withExtendedLifetime(value) {} }
    return Object(taking: g_icon_deserialize(value.pointer)?.raw).flatMap {
      String(taking: g_icon_to_string($0.opaque))
    }
  }
}

extension String {
  /// In a menu's label, `_` marks the key that chooses the item and `__` is an underscore.
  fileprivate var withoutMnemonic: String {
    var isMarked = false
    return filter {
      isMarked = $0 == "_" && !isMarked
      return !isMarked
    }
  }
}
