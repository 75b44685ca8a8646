import PeekPopProtocol

/// Turns the events of one connection into typed ones, and remembers what must be wound up when it breaks.
struct EventTranslator {
  private var devices: [TouchDevice] = []
  private var presses: [Press] = []
  private var touched: Set<TouchDevice.ID> = []

  func isOpen(_ id: Press.ID) -> Bool { presses.contains { $0.id == id } }

  /// Nothing for an event about a device or a press that was never announced.
  mutating func translate(_ event: Event) -> [DaemonEvent] {
    let device = devices.first { $0.id == event.device }
    switch event.type {
    case .ready:
      return [.connected]
    case .deviceAdded:
      guard let added = event.info.map(TouchDevice.init) else { return [] }
      devices = devices.filter { $0.id != added.id } + [added]
      return [.deviceAdded(added)]
    case .deviceRemoved:
      return device.map { remove($0, reason: EndReason.deviceRemoved.rawValue, at: event.time) } ?? []
    case .force:
      guard let device else { return [] }
      let sample = ForceSample(
        device: device, time: .microseconds(event.time), force: (event.force ?? 0).clamped(0, 1),
        fingers: event.fingers ?? 0, isButtonDown: event.button ?? false)
      if sample.force > 0 || sample.fingers > 0 { touched.insert(device.id) } else { touched.remove(device.id) }
      return [.force(sample)]
    case .begin:
      guard let device, let id = event.press, !isOpen(id) else { return [] }
      presses.append(Press(id: id, device: device))
      return advance(event, as: DaemonEvent.begin)
    case .progress:
      return advance(event, as: DaemonEvent.progress)
    case .claimed:
      return advance(event, as: DaemonEvent.claimed)
    case .peek:
      return advance(event, as: DaemonEvent.peek)
    case .pop:
      return advance(event, as: DaemonEvent.pop)
    case .end:
      defer { presses.removeAll { $0.id == event.press } }
      let reason = event.reason?.rawValue ?? "unknown"
      return advance(event) { .end($0, event.reason == .released ? .released : .cancelled(reason: reason)) }
    }
  }

  /// Ends every press and touch, and removes every device.
  mutating func disconnect(at time: Microseconds) -> [DaemonEvent] {
    devices.flatMap { remove($0, reason: "disconnected", at: time) }
  }

  private mutating func advance(_ event: Event, as make: (Press) -> DaemonEvent) -> [DaemonEvent] {
    guard let index = presses.firstIndex(where: { $0.id == event.press }) else { return [] }
    presses[index].apply(event)
    return [make(presses[index])]
  }

  private mutating func remove(_ device: TouchDevice, reason: String, at time: Microseconds) -> [DaemonEvent] {
    var events: [DaemonEvent] = []
    for var press in presses where press.device.id == device.id {
      press.time = .microseconds(time)
      events.append(.end(press, .cancelled(reason: reason)))
    }
    if touched.remove(device.id) != nil {
      let lift = ForceSample(device: device, time: .microseconds(time), force: 0, fingers: 0, isButtonDown: false)
      events.append(.force(lift))
    }
    presses.removeAll { $0.device.id == device.id }
    devices.removeAll { $0.id == device.id }
    return events + [.deviceRemoved(device)]
  }
}

extension Press {
  fileprivate mutating func apply(_ event: Event) {
    time = .microseconds(event.time)
    force = event.force?.clamped(0, 1) ?? force
    isClaimed = isClaimed || event.claimed || event.type == .claimed
    if event.type == .peek {
      phase = .commit
      progress = 0
    }
    if event.type == .pop {
      phase = .done
      progress = 1
    }
    // Progress through a phase that this release does not know says nothing about the ones that it does.
    if event.phase != nil, let reported = event.progress { progress = reported.clamped(0, 1) }
    if let pan = event.pan, pan.dx.isFinite, pan.dy.isFinite {
      travel = Point(x: pan.dx, y: pan.dy)
      position = Point(x: pan.x.clamped(0, 1), y: pan.y.clamped(0, 1))
    }
  }
}

extension TouchDevice {
  fileprivate init(_ device: Device) {
    id = device.id
    name = device.name
    kind =
      switch device.kind {
      case .touchpad: .touchpad
      case .touchscreen: .touchscreen
      case .pen: .pen
      }
    sensing =
      switch device.sensing {
      case .force: .force
      case .area: .area
      case .nothing: .nothing
      }
    let range = Double(device.rawMaximum ?? 0) - Double(device.rawMinimum ?? 0)
    maximumForce = range > 0 ? range : nil
    unitsPerGram = device.unitsPerGram.flatMap { $0 > 0 ? Double($0) : nil }
    isEnabled = device.enabled
    ticks = device.ticks ?? false
  }
}
