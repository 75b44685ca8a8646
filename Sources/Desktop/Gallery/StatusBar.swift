import CGTK
import PeekPopGTK
import PeekPopKit

/// The line at the bottom. It says how to peek with the hardware at hand, and for a moment what has just happened.
final class StatusBar {
  let widget = Widget.paragraph("").styled("status")
  private let trace: Trace
  private var subscription: PressRouter.Subscription?
  private var isConnected = false
  private var devices: [TouchDevice] = []
  private var notices: [String] = []

  init(router: PressRouter, trace: Trace) {
    self.trace = trace
    // Events still come while the app shuts down, when the window has gone.
    g_object_ref_sink(widget)
    subscription = router.observe { [weak self] in self?.follow($0) }
    refresh()
  }

  func notify(_ text: String) {
    trace("notice \(text)")
    notices.append(text)
    refresh()
    runLater(milliseconds: 5000) { [self] in
      notices.removeFirst()
      refresh()
    }
  }

  private func follow(_ event: DaemonEvent) {
    switch event {
    case .connected, .disconnected:
      isConnected = event == .connected
      trace(isConnected ? "connected" : "disconnected")
    case .deviceAdded(let device): devices.append(device)
    case .deviceRemoved(let device): devices.removeAll { $0.id == device.id }
    case .end: return trace("press ended")
    default: return
    }
    refresh()
  }

  private func refresh() { widget.text = notices.last ?? advice }

  private var advice: String {
    if let device = devices.first(where: \.isEnabled) { return "\(device.name): press firmly to peek, harder to pop." }
    let cause = isConnected ? "No device senses pressure." : "peekpopd is not running."
    return "\(cause) Hold a click or press Shift+Space to peek, then Enter to pop."
  }
}
