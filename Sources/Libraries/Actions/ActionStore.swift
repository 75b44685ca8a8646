import Glibc
import PeekPopProtocol
import PeekPopSystem
import PeekPopText

/// The file that holds one app's dynamic actions.
struct ActionStore {
  /// Format 1 is the same without `action`.
  static let formatVersion = 2
  static let maximumBytes = 1 << 20

  let path: String

  init(path: String) { self.path = path }

  init(appID: String) throws(QuickActionError) {
    try Self.check(appID: appID)
    do { path = "\(try BaseFolder.state.home())/peekpop/actions/\(appID).json" } catch {
      throw QuickActionError(.storage, "dynamic actions have no folder, as \(error)")
    }
  }

  /// The store that was written last: the user's own, or the one in a Flatpak app's private state folder.
  static func latest(for entry: DesktopEntry) throws(QuickActionError) -> ActionStore {
    let own = try ActionStore(appID: entry.appID)
    guard let sandbox = entry.flatpakID, let home = environment("HOME") else { return own }
    let inside = ActionStore(path: "\(home)/.var/app/\(sandbox)/.local/state/peekpop/actions/\(entry.appID).json")
    guard let time = timeOfWriting(inside.path) else { return own }
    return time > (timeOfWriting(own.path) ?? (0, 0)) ? inside : own
  }

  /// Nil for anything but a plain file, since a sandboxed app could leave a pipe or a link there.
  private static func timeOfWriting(_ path: String) -> (Int, Int)? {
    var status = stat()
    guard lstat(path, &status) == 0, status.st_mode & S_IFMT == S_IFREG else { return nil }
    return (status.st_mtim.tv_sec, status.st_mtim.tv_nsec)
  }

  /// An app id becomes a file's name, so it must not be able to name any other place.
  static func check(appID: String) throws(QuickActionError) {
    let bytes = appID.utf8
    guard let first = bytes.first, first != UInt8(ascii: "."), !bytes.contains(UInt8(ascii: "/")),
      bytes.allSatisfy({ $0 >= 0x20 })
    else {
      throw QuickActionError(
        .unknownApp, "\(appID.quoted) is not an app id; give a desktop entry's name, such as org.gnome.Nautilus")
    }
  }

  func read() throws(QuickActionError) -> [QuickAction] {
    guard let document = try document() else { return [] }
    try refuseNewerFormat(document)
    guard (document["version"].int ?? 0) >= 1 else { throw damage("it has no format version") }
    guard let actions = document["actions"].array else { throw damage("it has no list of actions") }
    do { return try actions.map(QuickAction.init(json:)) } catch { throw damage("\(error)") }
  }

  func write(_ actions: [QuickAction], replacingNewerFormat: Bool = false) throws(QuickActionError) {
    let text = try Self.text(of: actions)
    if !replacingNewerFormat, let old = try? document() { try refuseNewerFormat(old) }
    do {
      // Titles and payloads may name contacts or documents.
      try Files.makeFolder(Files.folder(of: path), mode: 0o700)
      try Files.replace(path, with: text, mode: 0o600)
    } catch {
      throw QuickActionError(.storage, "\(error)")
    }
  }

  private static func text(of actions: [QuickAction]) throws(QuickActionError) -> String {
    var ids: Set<String> = []
    for action in actions {
      try action.validate()
      guard ids.insert(action.id).inserted else {
        throw QuickActionError(
          .invalidAction,
          "two actions have the id \(action.id.quoted); give each its own, and name what they share in 'action'")
      }
    }
    let objects = actions.map { action -> JSONValue in
      [
        "id": action.id, "title": action.title, "subtitle": action.subtitle, "icon": action.icon,
        "action": action.activatedName == action.id ? nil : action.actionName, "payload": action.payload,
      ]
    }
    let text = (["version": formatVersion, "actions": objects] as JSONValue).text + "\n"
    guard text.utf8.count <= maximumBytes else {
      throw QuickActionError(.invalidAction, "the actions take more than the limit of \(maximumBytes >> 20) MiB")
    }
    return text
  }

  private func document() throws(QuickActionError) -> JSONValue? {
    let bytes: [UInt8]
    do { bytes = try Files.read(path, limit: Self.maximumBytes) } catch {
      if error.code == ENOENT { return nil }
      throw QuickActionError(.storage, "\(error)")
    }
    do { return try JSONValue(parsing: bytes) } catch { throw damage("\(error)") }
  }

  private func refuseNewerFormat(_ document: JSONValue) throws(QuickActionError) {
    guard let version = document["version"].int, version > Self.formatVersion else { return }
    throw QuickActionError(
      .storage,
      "\(path) has format \(version), which needs a later peekpop; 'peekpopctl actions set --force' replaces it")
  }

  private func damage(_ cause: String) -> QuickActionError {
    QuickActionError(.storage, "the dynamic actions in \(path) are damaged: \(cause)")
  }
}
