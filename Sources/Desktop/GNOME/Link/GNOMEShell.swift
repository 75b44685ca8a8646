import PeekPopBindings
import PeekPopGLib
import PeekPopProtocol

/// Talks to the GNOME Shell extension. Extension/service.js describes the interface.
package final class GNOMEShell: Shell {
  private static let extensionObject = MessageBus.Object(owner: "io.peekpop.GNOMEShell", path: "/io/peekpop/GNOMEShell")
  private static let interface = "io.peekpop.GNOMEShell1"
  private static let answerMilliseconds: Int32 = 2000
  /// Keys and buttons wait for as long as the user holds the press.
  private static let inputMilliseconds: Int32 = 60_000

  package private(set) var isConnected = false
  package var onPointAtRow: (Int?) -> Void = { _ in }

  private let bus: MessageBus
  private var registrations: [Registration] = []
  private var layout = KeyboardLayout.standard

  /// The extension serves the connection that owns `io.peekpop.Agent`.
  package init(on bus: MessageBus) {
    self.bus = bus
    registrations = [
      bus.watch(Self.extensionObject.owner) { [weak self] owner in self?.isConnected = owner != nil },
      bus.subscribe(to: Self.extensionObject, Self.interface) { [weak self] signal, arguments in
        guard signal == "PointedAtRow", let row = arguments[0]?.int32 else { return }
        self?.onPointAtRow(row < 0 ? nil : Int(row))
      },
    ]
  }

  package func beginPress(reply: @escaping (Spot?) -> Void) {
    ask("BeginPress") { [weak self] answer in
      guard let text = answer?.string, let json = try? JSONValue(parsing: text.utf8) else { return reply(nil) }
      self?.layout = json["layout"].string.map(KeyboardLayout.init(id:)) ?? .standard
      reply(Spot(fromExtension: json))
    }
  }

  package func takeClick() { tell("TakeClick") }

  package func show(_ popup: Popup, reply: @escaping (_ isAbove: Bool) -> Void) {
    ask("ShowPopup", [.string(popup.json.text)]) { reply($0?.bool ?? false) }
  }

  package func setProgress(_ progress: Double) { tell("SetProgress", [.double(progress)]) }

  package func highlight(row: Int?) { tell("HighlightRow", [.int32(Int32(clamping: row ?? -1))]) }

  package func hidePopup() { tell("HidePopup") }

  package func activationToken(reply: @escaping (String?) -> Void) {
    ask("GetActivationToken") { reply($0?.string.flatMap { $0.isEmpty ? nil : $0 }) }
  }

  package func send(_ input: SyntheticInput, reply: @escaping (_ failure: String?) -> Void) {
    switch input {
    case .click(let button):
      sendInput("Click", .int32(button.rawValue), reply: reply)
    case .chord(let modifiers, let key):
      guard let stroke = layout.stroke(for: key, holding: modifiers) else {
        return runLater { reply("no key is named '\(key)'") }
      }
      sendInput("PressKey", .string(stroke.json.text), reply: reply)
    }
  }

  package func endPress() { tell("EndPress") }

  private func sendInput(_ method: String, _ argument: Variant, reply: @escaping (_ failure: String?) -> Void) {
    bus.call(Self.extensionObject, Self.interface, method, [argument], timeoutMilliseconds: Self.inputMilliseconds) {
      switch $0 {
      case .success: reply(nil)
      case .failure(let error): reply("GNOME Shell did not send it: \(error)")
      }
    }
  }

  /// The answer is nil if the extension refuses, hangs or has gone.
  private func ask(_ method: String, _ arguments: [Variant] = [], answer: @escaping (Variant?) -> Void) {
    bus.call(Self.extensionObject, Self.interface, method, arguments, timeoutMilliseconds: Self.answerMilliseconds) {
      answer((try? $0.get())?[0])
    }
  }

  private func tell(_ method: String, _ arguments: [Variant] = []) {
    bus.send(Self.extensionObject, Self.interface, method, arguments)
  }
}
