import CAdwaita
import PeekPopGLib
import PeekPopGTK
import PeekPopText

struct Banner {
  typealias Button = (title: String, action: () -> Void)

  let text: String
  let isProblem: Bool
  let button: Button?
  let dismiss: (() -> Void)?

  init(_ text: String, isProblem: Bool = false, button: Button? = nil, dismiss: (() -> Void)? = nil) {
    self.text = text
    self.isProblem = isProblem
    self.button = button
    self.dismiss = dismiss
  }
}

/// Banners in a group, which is hidden while there are none. Debian 12's libadwaita has no `AdwBanner`.
final class BannerList {
  private static let limit = 6

  private let group: Widget
  private var banners: [Banner] = []
  private var widgets: [Widget] = []

  init(_ group: Widget) {
    self.group = group
    group.set("visible", false)
  }

  func show(_ all: [Banner]) {
    let new = Array(all.prefix(Self.limit))
    let isSame = new.map { [$0.text, $0.button?.title] } == banners.map { [$0.text, $0.button?.title] }
    banners = new
    // Making them again would take the keyboard's focus away.
    guard !isSame else { return }
    for widget in widgets { adw_preferences_group_remove(group.cast(), widget) }
    widgets = new.indices.map(add)
    group.set("visible", !new.isEmpty)
  }

  private func add(at index: Int) -> Widget {
    let banner = banners[index]
    let parts = Interface(PackageResources.banner_ui)
    parts["banner"].set(style: "problem", banner.isProblem)
    parts["banner"].setName(banner.text.printable)
    parts["text"].show(banner.text.printable)
    parts["button"].set("visible", banner.button != nil)
    parts["button"].show(banner.button?.title ?? "")
    parts["button"].on("clicked") { [weak self] _ in self?.banners[index].button?.action() }
    parts["dismiss"].set("visible", banner.dismiss != nil)
    parts["dismiss"].on("clicked") { [weak self] _ in self?.banners[index].dismiss?() }
    adw_preferences_group_add(group.cast(), parts["banner"])
    return parts["banner"]
  }
}
