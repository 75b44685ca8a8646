/// A key or a button for the desktop to press.
package enum SyntheticInput: Equatable, Sendable {
  package enum Button: Int32, Sendable {
    case middle = 2
    case right = 3
  }

  case click(Button)
  /// `key` is the name of an X keysym, such as `w`, `plus` or `Page_Up`.
  case chord(modifiers: [Modifier], key: String)
}

/// The part of peekpop inside GNOME Shell or KWin. It decides nothing, and serves one press at a time.
///
/// No method waits. Replies come in the main loop, exactly once, also when the desktop hangs or has gone.
package protocol Shell: AnyObject {
  /// Whether the desktop's part is there to answer.
  var isConnected: Bool { get }
  /// Called when the pointer has moved under a menu, with the row that it is now on.
  var onPointAtRow: (Int?) -> Void { get set }

  /// Starts a press, and ends any before it. The spot is nil if the desktop refuses, as it does while it is locked.
  func beginPress(reply: @escaping (Spot?) -> Void)
  /// Keeps the click that is being held from the app under it.
  func takeClick()
  /// Shows a popup at the pointer, in place of any other. The reply says whether it opened above the pointer.
  func show(_ popup: Popup, reply: @escaping (_ isAbove: Bool) -> Void)
  /// From 0 at the peek to 1 at the pop. The popup grows with it.
  func setProgress(_ progress: Double)
  func highlight(row: Int?)
  func hidePopup()
  /// A token that lets an app which this press starts take the focus.
  func activationToken(reply: @escaping (String?) -> Void)
  /// For the length of a press and a moment after. It waits until the user's own button is up.
  func send(_ input: SyntheticInput, reply: @escaping (_ failure: String?) -> Void)
  /// Lets go of the pointer, and closes the popup unless it stays.
  func endPress()
}

/// The desktop's part serves whoever owns this name on the session bus.
package let agentBusName = "io.peekpop.Agent"
