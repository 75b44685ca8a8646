import CPeekPop
import PeekPopBridge
import PeekPopGLib
import PeekPopKit

/// The Swift side of a `PeekPopClient`.
final class ClientPeer: Peer {
  var object: OpaquePointer?
  let router: PressRouter
  private(set) var devices: [TouchDevice] = []
  private(set) var presses: [Press.ID: Press] = [:]
  private var events: PressRouter.Subscription?
  /// Only keeps the stream going. The samples come with the other events.
  private var force: PressRouter.Subscription?

  init(socketPath: String?) throws {
    router = try PressRouter(socketPath: socketPath)
    router.feedback = \.appAnswer
    events = router.observe { [weak self] in self?.report($0) }
  }

  func readProperties(of object: OpaquePointer) {
    let wanted = object.flag("force-stream") ? force ?? router.observeForce { _ in } : nil
    force = wanted
  }

  func stop() {
    events = nil
    force = nil
  }

  private func report(_ event: DaemonEvent) {
    guard let object else { return }
    switch event {
    case .connected:
      pp_client_set_connected(object, 1)
    case .disconnected(let cause):
      pp_client_set_connected(object, 0)
      self.object?.emit("disconnected", .text(cause))
    case .deviceAdded(let device):
      devices = devices.filter { $0.id != device.id } + [device]
      object.emit("device-added", .boxed(device.boxed()))
    case .deviceRemoved(let device):
      devices.removeAll { $0.id == device.id }
      object.emit("device-removed", .boxed(device.boxed()))
    case .begin(let press):
      presses[press.id] = press
      object.emit("begin", .boxed(press.boxed()))
    case .progress(let press): object.emit("progress", .boxed(press.boxed()))
    case .claimed(let press): object.emit("claimed", .boxed(press.boxed()))
    case .peek(let press): object.emit("peek", .boxed(press.boxed()))
    case .pop(let press): object.emit("pop", .boxed(press.boxed()))
    case .end(let press, let ending):
      presses[press.id] = nil
      object.emit("end", .boxed(press.boxed(ending: ending)))
    case .force(let sample): if force != nil { object.emit("force", .boxed(sample.boxed())) }
    case .forceUnavailable(let cause): object.emit("force-unavailable", .text(cause))
    }
  }
}
