import PeekPopGLib
import PeekPopText

/// A notification on the desktop.
struct Notice {
  private static let server = MessageBus.Object(
    owner: "org.freedesktop.Notifications", path: "/org/freedesktop/Notifications")

  let summary: String
  let body: String

  func show(on bus: MessageBus) { send(on: bus, actions: []) { _ in } }

  /// Shows it with one button, which works for as long as the result is kept.
  func ask(_ button: String, on bus: MessageBus, whenChosen: @escaping () -> Void) -> Registration {
    var id: UInt32?
    send(on: bus, actions: ["yes", button]) { id = $0 }
    return bus.subscribe(to: Self.server, Self.server.owner) { signal, arguments in
      guard signal == "ActionInvoked", id != nil, arguments[0]?.uint32 == id, arguments[1]?.string == "yes" else {
        return
      }
      id = nil
      whenChosen()
    }
  }

  private func send(on bus: MessageBus, actions: [String], reply: @escaping (UInt32?) -> Void) {
    let replacesNothing = Variant.uint32(0)
    let usualTimeout = Variant.int32(-1)
    let arguments: [Variant] = [
      .string("peekpop"), replacesNothing, .string("input-touchpad-symbolic"), .string(summary),
      .string(body.printableLines.escapedForMarkup), .strings(actions), .dictionary([:]), usualTimeout,
    ]
    bus.call(Self.server, Self.server.owner, "Notify", arguments, mayStart: true) { reply((try? $0.get())?[0]?.uint32) }
  }
}
