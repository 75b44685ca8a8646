internal import CGIO
import Glibc
internal import PeekPopGLib
import PeekPopText

/// An installed app's desktop entry, as GIO finds and reads it.
final class DesktopEntry {
  static let suffix = ".desktop"
  private static let mainGroup = "Desktop Entry"

  /// Without the suffix, however it was asked for.
  let appID: String
  private let info: OpaquePointer
  /// GIO tells only an action's name, so the other keys come from the file itself.
  private let keys: OpaquePointer?

  init(appID: String) throws(QuickActionError) {
    try ActionStore.check(appID: appID)
    // Some ids end in the suffix themselves, such as org.telegram.desktop.
    let files = [appID + Self.suffix] + (appID.hasSuffix(Self.suffix) ? [appID] : [])
    for file in files {
      guard let info = g_desktop_app_info_new(file) else { continue }
      self.info = info
      self.appID = String(file.dropLast(Self.suffix.count))
      keys = g_key_file_new()
      g_key_file_load_from_file(keys, g_desktop_app_info_get_filename(info), GKeyFileFlags(rawValue: 0), nil)
      return
    }
    throw QuickActionError(
      .unknownApp, "unknown app \(appID.quoted): it has no desktop entry, or the entry's program is not installed")
  }

  deinit {
    g_key_file_unref(keys)
    g_object_unref(UnsafeMutableRawPointer(info))
  }

  var isBusActivatable: Bool { g_desktop_app_info_get_boolean(info, "DBusActivatable") != 0 }

  /// The Flatpak app that exported the entry, if one did.
  var flatpakID: String? {
    String(taking: g_desktop_app_info_get_string(info, "X-Flatpak")).flatMap {
      g_application_id_is_valid($0) != 0 ? $0 : nil
    }
  }

  /// The actions that are both listed and described, in the order of the list.
  var actions: [QuickAction] {
    guard let list = g_desktop_app_info_list_actions(info) else { return [] }
    let ids = (0...).prefix { list[$0] != nil }.compactMap { list[$0].map { String(cString: $0) } }
    var seen: Set<String> = []
    return ids.filter { seen.insert($0).inserted }.compactMap(action)
  }

  private func action(_ id: String) -> QuickAction? {
    func text(_ key: String) -> String? {
      String(taking: g_key_file_get_locale_string(keys, Self.group(id), key, nil, nil)).flatMap {
        $0.isEmpty ? nil : $0
      }
    }
    guard text("Name") != nil, let title = String(taking: g_desktop_app_info_get_action_name(info, id)) else {
      return nil
    }
    // Flatpak and snapd drop the keys that they do not know when they export an entry.
    let subtitle = text("X-PeekPop-Subtitle") ?? shippedSubtitle(of: id) ?? text("Comment")
    var action = QuickAction(id: id, title: title, subtitle: subtitle, icon: text("Icon"))
    action.source = .static
    return action
  }

  /// From the entry as a Flatpak app ships it. The exported one links into `export`, and that one is in `files`.
  private func shippedSubtitle(of id: String) -> String? {
    let name = "/share/applications/\(appID)\(Self.suffix)"
    guard flatpakID != nil, let exported = String(taking: realpath(g_desktop_app_info_get_filename(info), nil)),
      exported.hasSuffix("/export" + name)
    else { return nil }
    let shipped = g_key_file_new()
    defer { g_key_file_unref(shipped) }
    let path = exported.dropLast(("/export" + name).count) + "/files" + name
    guard g_file_test(String(path), G_FILE_TEST_IS_REGULAR) != 0 else { return nil }
    g_key_file_load_from_file(shipped, String(path), GKeyFileFlags(rawValue: 0), nil)
    return String(taking: g_key_file_get_locale_string(shipped, Self.group(id), "X-PeekPop-Subtitle", nil, nil))
  }

  private static func group(_ actionID: String) -> String { "Desktop Action \(actionID)" }

  /// Starts a static action's `Exec`, or for a dynamic one the app's own, with the action in the environment.
  func launch(_ action: QuickAction, token: String?) throws(QuickActionError) {
    let launcher = try launcher(for: action)
    let context = g_app_launch_context_new()
    defer {
      g_object_unref(context)
      g_object_unref(UnsafeMutableRawPointer(launcher))
    }
    let variables = [
      "PEEKPOP_ACTION_ID": action.activatedName, "PEEKPOP_ACTION_PAYLOAD": action.payload,
      "XDG_ACTIVATION_TOKEN": token,
      "DESKTOP_STARTUP_ID": token,
    ]
    for (name, value) in variables {
      if let value {
        g_app_launch_context_setenv(context, name, value)
      } else {
        g_app_launch_context_unsetenv(context, name)
      }
    }
    // An app that kept the caller's pipes would block whoever reads them until it quits.
    do {
      _ = try GLibError.check { error in
        g_desktop_app_info_launch_uris_as_manager(
          launcher, nil, context, peekpop_spawn_quietly, nil, nil, nil, nil, &error)
      }
    } catch {
      throw QuickActionError(.launch, "cannot start \(appID): \(error)")
    }
  }

  /// An entry whose own command is the action's, because `g_desktop_app_info_launch_action` hides every failure.
  private func launcher(for action: QuickAction) throws(QuickActionError) -> OpaquePointer {
    let group = action.source == .static ? Self.group(action.id) : Self.mainGroup
    guard let command = String(taking: g_key_file_get_string(keys, group, "Exec", nil)), !command.isEmpty else {
      throw QuickActionError(.launch, "cannot start \(appID): it is not on the session bus, and [\(group)] has no Exec")
    }
    g_key_file_set_string(keys, Self.mainGroup, "Exec", command)
    g_key_file_set_boolean(keys, Self.mainGroup, "DBusActivatable", 0)
    guard let launcher = g_desktop_app_info_new_from_keyfile(keys) else {
      throw QuickActionError(.launch, "cannot start \(appID): the program of \(command.quoted) is not installed")
    }
    return launcher
  }
}
