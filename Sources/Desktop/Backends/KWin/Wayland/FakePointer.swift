import CWayland
import PeekPopModel

/// The left button through KWin's fake input, which the agent's desktop entry is granted. It only ever ends or repeats
/// the user's own click. Other buttons and keys go through the portal, where the user has a say.
enum FakePointer {
  private static let leftButton: UInt32 = 0x110
  private static let escapeKey: UInt32 = 1

  /// Gives the app under the script's probe the release of its click, far from what was pressed.
  ///
  /// KWin takes all of it in one go, so the pointer is never drawn elsewhere. The reply says whether it was sent.
  ///
  /// - Parameter corner: Nil if the app has no safe place for it.
  static func cancelClick(at pointer: Point, releasingAt corner: Point?, reply: @escaping (Bool) -> Void) {
    WaylandConnection.ask { connection in
      guard let first = device(on: connection), let second = device(on: connection) else { return false }
      // This cancels a drag that a rolling finger has started. Without one, the probe gets the key.
      for state: UInt32 in [1, 0] { org_kde_kwin_fake_input_keyboard_key(first, escapeKey, state) }
      guard let corner else { return true }
      // A device can release only what it has pressed. The first release lets the pointer enter the app.
      for device in [first, second] { org_kde_kwin_fake_input_button(device, leftButton, 1) }
      move(first, to: corner)
      for device in [first, second] { org_kde_kwin_fake_input_button(device, leftButton, 0) }
      move(first, to: pointer)
      return true
    } then: {
      reply($0 && corner != nil)
    }
  }

  static func click() {
    WaylandConnection.ask { connection in
      guard let device = device(on: connection) else { return false }
      for state: UInt32 in [1, 0] { org_kde_kwin_fake_input_button(device, leftButton, state) }
      return true
    } then: { _ in
    }
  }

  private static func device(on connection: WaylandConnection) -> OpaquePointer? {
    guard let device = connection.bind(peekpop_fake_input, version: 4) else { return nil }
    org_kde_kwin_fake_input_authenticate(device, "peekpop", "Ends the click under a preview")
    return device
  }

  private static func move(_ device: OpaquePointer, to point: Point) {
    org_kde_kwin_fake_input_pointer_motion_absolute(
      device, wl_fixed_from_double(point.x), wl_fixed_from_double(point.y))
  }
}
