import PeekPopBindings
import PeekPopGLib
import PeekPopProtocol

/// Plasma 6 on Wayland. The KWin script knows the windows, takes the click and draws. What a script cannot do comes
/// from KWin's Wayland socket (the modifiers, the keymap, activation tokens) and from a portal (keys and buttons).
package final class PlasmaShell: Shell {
  /// How long keys and buttons wait for the user's own button, in microseconds.
  private static let longestPress: Int64 = 30_000_000

  /// Never called, as menus are shown only on GNOME.
  package var onPointAtRow: (Int?) -> Void = { _ in }
  /// Whether a spot is to have the modifiers. Asking costs KWin a search of all desktop entries, at every click.
  package var needsModifiers = true

  private let bus: MessageBus
  private let script: ScriptChannel
  private let input: InputSender
  private var lock: ScreenLock?
  private var isPressed = false
  private var popup: (serial: Int, stays: Bool)?
  private var releasesAwaited = 0

  package init(on bus: MessageBus) {
    self.bus = bus
    script = ScriptChannel(on: bus)
    input = InputSender(on: bus)
    script.onReset = { [unowned self] in startOver() }
    script.onPopupClosed = { [unowned self] serial in
      if popup?.serial == serial { popup = nil }
      updateUse()
    }
  }

  package var isConnected: Bool { script.isConnected }

  private var isAvailable: Bool { isConnected && lock?.isLocked == false }

  package func beginPress(reply: @escaping (Spot?) -> Void) {
    guard isAvailable else { return runLater { reply(nil) } }
    if popup?.stays == false { hidePopup() }
    isPressed = true
    updateUse()

    // Both are asked at once, and the later answer completes the spot.
    var place: JSONValue?
    var modifiers: Set<Modifier>?
    var answersDue = needsModifiers ? 2 : 1
    let complete = {
      answersDue -= 1
      if answersDue == 0 { reply(place.flatMap { Spot(fromScript: $0, modifiers: modifiers) }) }
    }
    script.ask {
      ["name": "begin", "serial": $0]
    } reply: {
      place = $0
      complete()
    }
    guard needsModifiers else { return }
    Seat.modifiers {
      modifiers = $0
      complete()
    }
  }

  package func takeClick() {
    if isPressed { script.send(["name": "takeClick"]) }
  }

  package func show(_ content: Popup, reply: @escaping (_ isAbove: Bool) -> Void) {
    guard isPressed else { return runLater { reply(false) } }
    script.ask { serial in
      popup = (serial, content.stays)
      return ["name": "show", "serial": serial, "popup": content.shortened]
    } reply: {
      reply($0?.bool ?? false)
    }
  }

  package func setProgress(_ progress: Double) {
    guard isPressed, popup?.stays == false, progress.isFinite else { return }
    script.send(["name": "progress", "progress": min(max(progress, 0), 1)])
  }

  package func highlight(row: Int?) {}

  package func hidePopup() {
    guard popup.take() != nil else { return }
    script.send(["name": "hide"])
    updateUse()
  }

  package func activationToken(reply: @escaping (String?) -> Void) {
    guard isAvailable else { return runLater { reply(nil) } }
    Seat.activationToken(reply: reply)
  }

  package func send(_ event: SyntheticInput, reply: @escaping (_ failure: String?) -> Void) {
    guard isAvailable else { return runLater { reply("the screen is locked, or the KWin script does not run") } }
    releasesAwaited += 1
    script.ask(within: Self.longestPress) {
      ["name": "awaitRelease", "serial": $0]
    } reply: { [self] answer in
      releasesAwaited -= 1
      guard answer != nil else {
        if releasesAwaited == 0 { script.send(["name": "stopWaiting"]) }
        return reply("KWin did not report the end of the click")
      }
      input.send(event, if: { self.isAvailable }, reply: { reply($0?.description) })
    }
  }

  package func endPress() {
    if popup?.stays == false { hidePopup() }
    isPressed = false
    updateUse()
  }

  private func updateUse() { script.isInUse = isPressed || popup != nil }

  private func startOver() {
    popup = nil
    endPress()
    lock = nil
    guard isConnected else { return }
    lock = ScreenLock(on: bus) { [unowned self] in
      hidePopup()
      endPress()
      script.abandonQuestions()
    }
  }
}
