import PeekPopProtocol

/// The main thread's side of `ServeTicks`: who plays the ticks, and what they have said about the pads.
final class HapticsLink {
  private let input: InputThread
  private let devices: DeviceList
  /// Oldest first. For each pad the last that names it is heard, and the one before takes over when it goes.
  private var services: [(subscriber: Subscriber, actuators: [Actuator])] = []

  init(input: InputThread, devices: DeviceList) {
    self.input = input
    self.devices = devices
    devices.nodesChanged = { [unowned self] in
      for service in services { sendNodes(to: service.subscriber) }
    }
  }

  func add(_ subscriber: Subscriber, actuators: [Actuator]) {
    services.append((subscriber, actuators))
    sendNodes(to: subscriber)
    hearNewest()
  }

  func remove(_ subscriber: Subscriber) {
    services.removeAll { $0.subscriber === subscriber }
    hearNewest()
  }

  private func sendNodes(to subscriber: Subscriber) {
    let message = replyMessage(["nodes": devices.entries.compactMap(\.node)], continues: true)
    input.perform { loop in message.withUnsafeBytes { loop.broadcaster.send($0, to: subscriber) } }
  }

  private func hearNewest() {
    devices.actuators = services.isEmpty ? nil : services.reversed().flatMap(\.actuators)
    input.perform { [services = services.map { ($0.subscriber, $0.actuators.map(\.node)) }, pads = devices.pads] in
      $0.broadcaster.hapticsServices = services
      $0.table.reconfigure(pads: pads)
    }
  }
}
