import PeekPopGLib
import PeekPopModel

/// Presses keys and buttons through the portal, one chord after the other.
final class PortalInput {
  typealias Reply = (PlasmaError?) -> Void

  let portal: RemoteDesktopPortal
  private let bus: MessageBus
  private var queue: [() -> Void] = []

  init(on bus: MessageBus) {
    self.bus = bus
    portal = RemoteDesktopPortal(on: bus)
  }

  /// `isAllowed` is asked at the last moment, so that no key reaches a lock screen.
  func send(_ input: SyntheticInput, if isAllowed: @escaping () -> Bool, reply: @escaping Reply) {
    let finish: Reply = { [self] failure in
      queue.removeFirst()
      queue.first?()
      reply(failure)
    }
    queue.append { [self] in
      portal.whenReady { [self] failure in
        guard failure == nil else { return finish(failure) }
        resolve(input) { [self] result in
          guard isAllowed() else { return finish(PlasmaError("the screen is locked")) }
          switch result {
          case .success(let (device, codes)): portal.tap(codes, on: device, reply: finish)
          case .failure(let failure): finish(failure)
          }
        }
      }
    }
    if queue.count == 1 { queue[0]() }
  }

  private func resolve(
    _ input: SyntheticInput, reply: @escaping (Result<(RemoteDesktopPortal.Device, [Int32]), PlasmaError>) -> Void
  ) {
    switch input {
    case .click(let button): reply(.success((.pointer, [button.code])))
    case .keys(let chord):
      askForKeyboard { keymap, layout, held in
        reply(
          Result { () throws(PlasmaError) in
            guard let keymap else { throw PlasmaError("KWin did not tell the keyboard layout") }
            return (.keyboard, try keymap.codes(for: chord.key, with: chord.modifiers, holding: held, inLayout: layout))
          })
      }
    }
  }

  private func askForKeyboard(reply: @escaping (Keymap?, _ layout: UInt32, _ held: Set<Modifier>) -> Void) {
    // KWin has this object only while there is more than one layout.
    let layouts = MessageBus.Object(owner: KWin.busName, path: "/Layouts")
    bus.call(layouts, "org.kde.KeyboardLayouts", "getLayout", timeoutMilliseconds: 2000) { answer in
      let layout = (try? answer.get())?[0]?.uint32 ?? 0
      Seat.keymap { keymap in Seat.modifiers { reply(keymap, layout, $0 ?? []) } }
    }
  }
}

extension SyntheticInput.Button {
  /// As evdev numbers it.
  fileprivate var code: Int32 {
    switch self {
    case .right: 0x111
    case .middle: 0x112
    }
  }
}
