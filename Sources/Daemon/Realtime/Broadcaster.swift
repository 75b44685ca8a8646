import PeekPopDetection
import PeekPopProtocol
import PeekPopSystem

/// Runs events through a channel's pipeline, encodes what comes out once, and sends each listener its part.
final class Broadcaster {
  /// Subscribers whose state has changed since the loop last looked.
  private var changed: [Subscriber] = []
  /// The oldest first, each with the event nodes of its pads.
  var hapticsServices: [(subscriber: Subscriber, nodes: [String])] = []
  var hasLearnt: Doorbell?
  var pacer = Pacer()

  private var outbox = Outbox()
  private var writer = JSONWriter(capacity: 4096)
  private var messages: [(kind: MessageKind, end: Int)] = []

  init() {
    messages.reserveCapacity(16)
    changed.reserveCapacity(ConnectionQuota.limitInAll)
  }

  func noteChange(of subscriber: Subscriber) {
    if !subscriber.isNoted { changed.append(subscriber) }
    subscriber.isNoted = true
  }

  func nextChanged() -> Subscriber? {
    changed.last?.isNoted = false
    return changed.popLast()
  }

  @inline(__always)
  func feed(_ event: InputEvent, to channel: Channel) {
    channel.pipeline.process(event, to: &outbox)
    if !outbox.events.isEmpty || outbox.hasLearntHand { publish(on: channel) }
  }

  /// Does something to a pipeline, and publishes the events that it causes.
  func update(_ channel: Channel, _ change: (Pipeline, inout Outbox) -> Void) {
    change(channel.pipeline, &outbox)
    if !outbox.events.isEmpty { publish(on: channel) }
  }

  func send(_ event: consuming Event, to subscriber: Subscriber) {
    writer.clear()
    writer.write(messageFor: &event)
    send(writer.bytes, to: subscriber)
  }

  func announce(_ channel: Channel, to subscriber: Subscriber, at time: Microseconds) {
    writer.clear()
    writer.write(messageAnnouncing: channel.device, at: time)
    send(writer.bytes, to: subscriber)
  }

  /// A tick that would have to wait is dropped.
  func send(_ tick: Tick) {
    guard let hapticsService = hapticsServices.last(where: { $0.nodes.contains(tick.node) })?.subscriber,
      hapticsService.state == .keepingUp
    else { return }
    writer.clear()
    writer.write(messageFor: tick)
    send(writer.bytes, to: hapticsService)
  }

  func send(_ messages: UnsafeRawBufferPointer, to subscriber: Subscriber) {
    let state = subscriber.state
    subscriber.send(messages)
    if subscriber.state != state { noteChange(of: subscriber) }
  }

  /// Subscribers go before the haptics service, so that a tick delays no event.
  private func publish(on channel: Channel) {
    if !channel.listeners.isEmpty { sendEvents(on: channel) }
    if channel.ticker.canTick {
      for index in outbox.events.indices where outbox.events[index].type != .progress {
        if let tick = channel.ticker.tick(for: outbox.events[index]) { send(tick) }
      }
    }
    outbox.events.removeAll(keepingCapacity: true)
    if outbox.hasLearntHand { hasLearnt?.ring() }
    outbox.hasLearntHand = false
  }

  private func sendEvents(on channel: Channel) {
    defer { messages.removeAll(keepingCapacity: true) }
    writer.clear()
    for index in outbox.events.indices {
      let kind = MessageKind(outbox.events[index])
      if kind == .estimate {
        // The pipeline does not know whether the pad ticks.
        writer.write(messageAnnouncing: channel.device, at: outbox.events[index].time)
      } else {
        writer.write(messageFor: &outbox.events[index])
      }
      messages.append((kind, writer.bytes.count))
    }
    let bytes = writer.bytes
    for index in channel.listeners.indices { deliver(bytes, to: &channel.listeners[index], channel: channel.number) }
    pacer.restIfNeeded()
  }

  /// Neighbouring messages go in one write, so a frame usually costs one system call for each subscriber.
  @inline(__always)
  private func deliver(_ bytes: UnsafeRawBufferPointer, to listener: inout Channel.Listener, channel: Int) {
    let subscriber = listener.subscriber
    let state = subscriber.state
    var runStart = 0
    var start = 0
    func part(_ range: Range<Int>) -> UnsafeRawBufferPointer { UnsafeRawBufferPointer(rebasing: bytes[range]) }
    for (kind, end) in messages {
      if !listener.filter.admits(kind) {
        if runStart < start { subscriber.send(part(runStart..<start)) }
        runStart = end
      } else if state == .behind {
        subscriber.send(part(start..<end), key: kind.canBeMerged ? .init(channel: channel, kind: kind) : nil)
        runStart = end
      }
      start = end
    }
    if runStart < start { subscriber.send(part(runStart..<start)) }
    if subscriber.state != state { noteChange(of: subscriber) }
  }
}
