import CGIO
import PeekPopSystem

/// The portal's proof that the user has allowed keys and buttons. With it, Plasma does not ask again.
enum RestoreToken {
  private static var path: String { get throws { try BaseFolder.state.home() + "/peekpop/portal-token" } }

  static func read() -> String? {
    let text = (try? Files.read(path, limit: 256)).map { String(decoding: $0, as: UTF8.self) }
    // The portal refuses the whole session if a token is not a UUID.
    return text?.split(whereSeparator: \.isWhitespace).map(String.init).first { g_uuid_string_is_valid($0) != 0 }
  }

  static func save(_ token: String) throws {
    try Files.makeFolder(Files.folder(of: path), mode: 0o700)
    try Files.replace(path, with: token + "\n", mode: 0o600)
  }

  static func remove() { _ = try? unlink(path) }
}
