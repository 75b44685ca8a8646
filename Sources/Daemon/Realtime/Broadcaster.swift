import PeekPopDetection
import PeekPopProtocol
import PeekPopSystem

/// Runs events through a channel's pipeline, encodes what comes out once, and sends each listener its part.
final class Broadcaster {
  /// Subscribers that have fallen behind or are finished since the loop last looked.
  var changed: [Subscriber] = []
  var pacer = Pacer()

  private var outbox = Outbox()
  private var writer = JSONWriter(capacity: 4096)
  private var messages: [(kind: MessageKind, end: Int)] = []

  init() { messages.reserveCapacity(16) }

  @inline(__always)
  func feed(_ event: InputEvent, to channel: Channel) {
    channel.pipeline.process(event, to: &outbox)
    if !outbox.events.isEmpty { publish(on: channel) }
  }

  /// Does something to a pipeline, and publishes the events that it causes.
  func update(_ channel: Channel, _ change: (Pipeline, inout Outbox) -> Void) {
    change(channel.pipeline, &outbox)
    if !outbox.events.isEmpty { publish(on: channel) }
  }

  func send(_ event: Event, to subscriber: Subscriber) {
    writer.clear()
    writer.write(messageFor: event)
    let state = subscriber.state
    subscriber.send(writer.bytes)
    if subscriber.state != state { changed.append(subscriber) }
  }

  private func publish(on channel: Channel) {
    defer { outbox.events.removeAll(keepingCapacity: true) }
    guard !channel.listeners.isEmpty else { return }
    writer.clear()
    messages.removeAll(keepingCapacity: true)
    for event in outbox.events {
      writer.write(messageFor: event)
      messages.append((MessageKind(event), writer.bytes.count))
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
      if !listener.reception.admits(kind) {
        if runStart < start { subscriber.send(part(runStart..<start)) }
        runStart = end
      } else if state == .behind {
        subscriber.send(part(start..<end), key: kind.canBeMerged ? .init(channel: channel, kind: kind) : nil)
        runStart = end
      }
      start = end
    }
    if runStart < start { subscriber.send(part(runStart..<start)) }
    if subscriber.state != state { changed.append(subscriber) }
  }
}
