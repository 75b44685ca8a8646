import CWayland
import PeekPopModel
import PeekPopSystem

/// What KWin tells its Wayland clients but not its scripts. Each answer is nil if it cannot be had.
enum Seat {
  private static let modifierKeys: [UInt32: Modifier] = [3: .alt, 4: .ctrl, 5: .shift, 6: .super]

  /// Also those that sticky keys hold.
  static func modifiers(reply: @escaping (Set<Modifier>?) -> Void) {
    var held: Set<Modifier> = []
    WaylandConnection.ask { connection in
      let states = connection.bind(peekpop_keystate, version: 5) { _, arguments in
        guard let modifier = modifierKeys[arguments[0].u] else { return }
        if arguments[1].u == 0 { held.remove(modifier) } else { held.insert(modifier) }
      }
      guard let states else { return false }
      org_kde_kwin_keystate_fetchStates(states)
      return true
    } then: {
      reply($0 ? held : nil)
    }
  }

  static func keymap(reply: @escaping (Keymap?) -> Void) {
    var keymap: Keymap?
    WaylandConnection.ask { connection in
      guard let seat = connection.bind(peekpop_seat, version: 1) else { return false }
      connection.adopt(wl_seat_get_keyboard(seat)) {
        if $0 == 0 { keymap = readKeymap(from: FileDescriptor(owning: $1[1].h), size: Int($1[2].u)) }
      }
      return true
    } then: { _ in
      reply(keymap)
    }
  }

  static func activationToken(reply: @escaping (String?) -> Void) {
    var token: String?
    WaylandConnection.ask { connection in
      guard let activation = connection.bind(peekpop_activation, version: 1) else { return false }
      let request = connection.adopt(xdg_activation_v1_get_activation_token(activation)) {
        token = String(cString: $1[0].s)
      }
      guard let request else { return false }
      xdg_activation_token_v1_commit(request)
      return true
    } then: { _ in
      reply(token?.hasPrefix("not-granted") == true ? nil : token)
    }
  }

  private static func readKeymap(from file: FileDescriptor, size: Int) -> Keymap? {
    var bytes = [UInt8](repeating: 0, count: size)
    guard bytes.withUnsafeMutableBytes({ file.read(into: $0, at: 0) }) == .bytes(size) else { return nil }
    return Keymap(text: String(decoding: bytes.prefix { $0 != 0 }, as: UTF8.self))
  }
}
