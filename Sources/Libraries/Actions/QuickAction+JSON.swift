import PeekPopProtocol
import PeekPopText

extension QuickAction {
  private static let keys = ["id", "title", "subtitle", "icon", "action", "payload", "source"]

  /// The form that launchers read. Every key but `action` and `payload` is always there.
  package var json: JSONValue {
    [
      "id": id, "title": title, "subtitle": subtitle?.json ?? .null, "icon": icon?.json ?? .null, "action": actionName,
      "payload": payload,
      "source": source.rawValue,
    ]
  }

  /// Reads a dynamic action that someone wrote, where an unknown key is most likely a typing mistake.
  package init(typed json: JSONValue) throws(QuickActionError) {
    if case .object(let members) = json, let stray = members.first(where: { !Self.keys.contains($0.key) }) {
      throw QuickActionError(.invalidAction, unknown("key", stray.key, known: Self.keys))
    }
    try self.init(json: json)
  }

  /// Reads a dynamic action, and skips keys that a later release may have added.
  init(json: JSONValue) throws(QuickActionError) {
    guard case .object = json else { throw QuickActionError(.invalidAction, "an action must be a JSON object") }
    func text(_ key: String) throws(QuickActionError) -> String? {
      guard json[key] == .null || json[key].string != nil else {
        throw QuickActionError(.invalidAction, "'\(key)' must be a string")
      }
      return json[key].string
    }
    try self.init(
      id: text("id") ?? "", title: text("title") ?? "", subtitle: text("subtitle"), icon: text("icon"),
      payload: text("payload"))
    actionName = try text("action")
    try validate()
  }

  func validate() throws(QuickActionError) {
    guard let flaw else { return }
    throw QuickActionError(.invalidAction, flaw)
  }

  private var flaw: String? {
    if id.isEmpty { return "the action has no 'id'" }
    if activatedName.isEmpty { return "the action \(id.quoted) has an empty 'action'" }
    for (key, name) in [("id", id), ("action", activatedName)]
    where !name.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || "-_.".contains($0)) }) {
      return "the \(key) \(name.quoted) may hold only ASCII letters, digits, '-', '_' and '.'"
    }
    if title.trimmed.isEmpty { return "the action \(id.quoted) has no 'title'" }
    // D-Bus and the environment would both cut the text there.
    let holdsNUL = [title, subtitle, icon, payload].contains { $0?.utf8.contains(0) == true }
    return holdsNUL ? "the action \(id.quoted) holds a NUL character" : nil
  }
}
