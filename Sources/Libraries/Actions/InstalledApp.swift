internal import CGIO
internal import PeekPopGLib

/// An app that a launcher would show.
public struct InstalledApp: Hashable, Identifiable, Sendable {
  /// The name of its desktop entry without `.desktop`, as ``QuickActions/init(appID:)`` takes it.
  public let id: String
  /// Its name in the user's language.
  public let name: String
  /// The name of a themed icon, or an absolute path.
  public let icon: String?

  /// The apps that belong in this desktop's menus, sorted by name.
  public static func all() -> [InstalledApp] {
    let list = g_app_info_get_all()
    defer { g_list_free_full(list) { g_object_unref($0) } }
    let infos = sequence(first: list, next: { $0?.pointee.next }).compactMap { OpaquePointer($0?.pointee.data) }
    return infos.compactMap(InstalledApp.init(info:)).sorted {
      ($0.name.lowercased(), $0.id) < ($1.name.lowercased(), $1.id)
    }
  }

  private init?(info: OpaquePointer) {
    guard g_app_info_should_show(info) != 0, let file = g_app_info_get_id(info) else { return nil }
    id = String(String(cString: file).dropLast(DesktopEntry.suffix.count))
    name = g_app_info_get_display_name(info).map { String(cString: $0) } ?? id
    icon = g_app_info_get_icon(info).flatMap { String(taking: g_icon_to_string($0)) }
  }
}
