import CWayland
import PeekPopGLib
import PeekPopModel

/// Gives an app the release of its click far from what was pressed, and keeps the pointer from it until the user's own.
///
/// The leap can start a drag, and Hyprland lets one start after the release. That must end on the veil, and nowhere else.
final class ClickShield {
  /// A veil costs a frame of the whole screen, which the card is not to wait for. Until then, in milliseconds, a drag
  /// could be dropped only where it began.
  private static let cardTime: UInt32 = 30
  /// When a drag that has started meanwhile is dropped, in milliseconds under the veil. The shield lasts that long.
  private static let drops: [UInt32] = [90, 370]
  /// A seat has one pointer, and only the main loop comes here.
  nonisolated(unsafe) private static var current: ClickShield?

  private var connection: WaylandConnection?
  private var mouse: VirtualPointer?
  private var timer: Registration?
  private var waiting: [() -> Void] = []
  private var isOldEnough: Bool
  private var isReleased = false
  private let isGrabbed: Bool

  /// - Parameter isGrabbed: Whether the app gets the release wherever that is, and then none from the user.
  static func cancelClick(
    at pointer: Point, releasingAt corner: Point, isGrabbed: Bool, reply: @escaping (Bool) -> Void
  ) {
    current?.lower()
    let shield = ClickShield(isGrabbed: isGrabbed)
    current = shield
    let answer = Deadline(2_000_000, otherwise: false) { isCancelled in
      if !isCancelled { shield.lower() }
      reply(isCancelled)
    }
    shield.leap(from: pointer, to: corner) { isCancelled in runLater { answer.meet(with: isCancelled) } }
  }

  static func endPress(mayBeHeld: Bool) {
    guard let shield = current else { return }
    let wait: Int64 = shield.isGrabbed ? 30_000 : mayBeHeld ? 10_000_000 : 500_000
    shield.timer = .after(wait) { [weak shield] in shield?.noteRelease() }
  }

  /// For a click of ours, which must come after the user's release and reach the app.
  static func whenDown(_ work: @escaping () -> Void) {
    runLater(milliseconds: VirtualPointer.releaseTime) {
      if let current { current.waiting.append(work) } else { work() }
    }
  }

  private init(isGrabbed: Bool) { (self.isGrabbed, isOldEnough) = (isGrabbed, !isGrabbed) }

  private func leap(from pointer: Point, to corner: Point, done: @escaping (Bool) -> Void) {
    connection = WaylandConnection { [weak self] in self?.lower() }
    guard let connection else { return done(false) }
    connection.roundTrip {
      connection.findOutputs { [self] outputs in
        guard let mouse = VirtualPointer(on: connection), let seat = connection.bind(peekpop_seat, version: 1),
          let veil = WaylandVeil(over: outputs, on: connection)
        else { return done(false) }
        self.mouse = mouse
        if !isGrabbed { veil.watch(seat, onUse: { [weak self] in runLater { self?.noteRelease() } }) }
        // The compositor takes all of it in one go, so the pointer is never drawn elsewhere.
        mouse.move(to: corner, on: outputs.map(\.screen.area))
        mouse.letGo()
        mouse.move(to: pointer, on: outputs.map(\.screen.area))
        guard isGrabbed else { return veil.raise { done(true) } }
        connection.roundTrip { done(true) }
        runLater(milliseconds: Self.cardTime) { [self] in
          if connection.isOpen { veil.raise(dropDrags) }
        }
      }
    }
  }

  private func dropDrags() {
    for delay in Self.drops {
      runLater(milliseconds: delay) { [weak self] in
        guard let self, let connection else { return }
        mouse?.letGo()
        connection.roundTrip {}
        isOldEnough = delay == Self.drops.last
        if isReleased { noteRelease() }
      }
    }
  }

  private func noteRelease() {
    isReleased = true
    guard isOldEnough, let connection else { return }
    if isGrabbed { mouse?.letGo() }
    connection.roundTrip { runLater(self.lower) }
  }

  private func lower() {
    guard Self.current === self else { return }
    (Self.current, mouse, timer) = (nil, nil, nil)
    connection.take()?.close()
    for work in waiting { work() }
  }
}
