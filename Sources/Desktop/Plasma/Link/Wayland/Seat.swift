import CWayland
import PeekPopBindings
import PeekPopGLib
import PeekPopSystem

/// What KWin tells its Wayland clients but not its scripts. Each answer is nil if it cannot be had.
///
/// Every question binds its interface anew. One that stayed bound would wake the agent at each Shift.
final class Seat {
  /// Asks, and returns the objects that have to live until the answer is in.
  private typealias Question = (WaylandConnection) -> [WaylandObject?]

  private static let modifierKeys: [UInt32: Modifier] = [3: .alt, 4: .ctrl, 5: .shift, 6: .super]

  private var connection: WaylandConnection?

  /// Also those that sticky keys hold.
  func modifiers(reply: @escaping (Set<Modifier>?) -> Void) {
    var held: Set<Modifier> = []
    ask { connection in
      let states = connection.bind(peekpop_keystate_interface(), version: 5, destructor: 1) { _, arguments in
        guard let modifier = Self.modifierKeys[arguments[0].u] else { return }
        if arguments[1].u == 0 { held.remove(modifier) } else { held.insert(modifier) }
      }
      let fetchStates: UInt32 = 0
      states?.request(fetchStates)
      return [states]
    } then: {
      reply($0 ? held : nil)
    }
  }

  func keymap(reply: @escaping (Keymap?) -> Void) {
    var keymap: Keymap?
    ask { connection in
      let seat = connection.bind(peekpop_seat_interface(), version: 5, destructor: UInt32(WL_SEAT_RELEASE))
      let keyboard = seat?.make(
        peekpop_keyboard_interface(), by: UInt32(WL_SEAT_GET_KEYBOARD), destructor: UInt32(WL_KEYBOARD_RELEASE)
      ) { opcode, arguments in
        guard opcode == 0 else { return }
        keymap = Self.readKeymap(from: FileDescriptor(owning: arguments[1].h), size: Int(arguments[2].u))
      }
      return [keyboard, seat]
    } then: { _ in
      reply(keymap)
    }
  }

  func activationToken(reply: @escaping (String?) -> Void) {
    var token: String?
    ask { connection in
      let activation = connection.bind(peekpop_activation_interface(), version: 1, destructor: 0)
      let request = activation?.make(peekpop_activation_token_interface(), by: 1, destructor: 4) { _, arguments in
        token = String(cString: arguments[0].s)
      }
      let commit: UInt32 = 3
      request?.request(commit)
      return [request, activation]
    } then: { _ in
      reply(token?.hasPrefix("not-granted") == true ? nil : token)
    }
  }

  /// KWin looks up what a new client may do, which takes too long for the start of a press.
  func connect() {
    if connection?.isBroken != false { connection = WaylandConnection() }
  }

  private func ask(_ question: @escaping Question, then done: @escaping (_ isAnswered: Bool) -> Void) {
    connect()
    guard let connection else { return runLater { done(false) } }
    // The first round trip makes sure that the compositor has listed its interfaces.
    connection.roundTrip { isListed in
      let objects = isListed ? question(connection) : [nil]
      guard objects.allSatisfy({ $0 != nil }) else { return done(false) }
      connection.roundTrip { isAnswered in withExtendedLifetime(objects) { done(isAnswered) } }
    }
  }

  private static func readKeymap(from file: FileDescriptor, size: Int) -> Keymap? {
    var bytes = [UInt8](repeating: 0, count: size)
    guard bytes.withUnsafeMutableBytes({ file.read(into: $0, at: 0) }) == .bytes(size) else { return nil }
    return Keymap(text: String(decoding: bytes.prefix { $0 != 0 }, as: UTF8.self))
  }
}
