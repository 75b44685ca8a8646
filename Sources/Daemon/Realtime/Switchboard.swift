import PeekPopDetection
import PeekPopProtocol
import PeekPopSystem

/// Connects channels with subscribers, as the access policy has it.
final class Switchboard {
  private(set) var subscribers: [Int: Subscriber] = [:]
  private var channels: [Channel] = []
  private var policy: AccessPolicy
  private let broadcaster: Broadcaster

  init(policy: AccessPolicy, broadcaster: Broadcaster) {
    self.policy = policy
    self.broadcaster = broadcaster
  }

  func add(_ subscriber: Subscriber) {
    let now = monotonicTime()
    subscribers[subscriber.id] = subscriber
    broadcaster.send(Event(.ready, time: now), to: subscriber)
    for channel in channels {
      connect(subscriber, to: channel, at: now)
      channel.listenersChanged()
    }
  }

  func remove(_ subscriber: Subscriber) {
    subscribers[subscriber.id] = nil
    for channel in channels {
      channel.listeners.removeAll { $0.subscriber === subscriber }
      channel.listenersChanged()
    }
  }

  func add(_ channel: Channel) {
    let now = monotonicTime()
    channels.append(channel)
    for subscriber in subscribers.values.sorted(by: { $0.id < $1.id }) { connect(subscriber, to: channel, at: now) }
    channel.listenersChanged()
  }

  func remove(_ channel: Channel, at time: Microseconds) {
    broadcaster.update(channel) { pipeline, outbox in
      pipeline.reset(.deviceRemoved, at: time, to: &outbox)
      outbox.events.append(Event(.deviceRemoved, time: max(time, outbox.events.last?.time ?? 0), device: pipeline.id))
    }
    channels.removeAll { $0 === channel }
  }

  /// Ends the presses of each seat whose session has changed, under the old rights, and then grants the new ones.
  func enforce(_ newPolicy: AccessPolicy) {
    let now = monotonicTime()
    for channel in channels {
      if newPolicy.sessions[channel.seat] != policy.sessions[channel.seat] {
        broadcaster.update(channel) { $0.interrupt(.sessionChanged, at: now, to: &$1) }
      }
      for index in channel.listeners.indices {
        let subscriber = channel.listeners[index].subscriber
        let (rights, isTouched) = (
          channel.reception(for: subscriber, under: newPolicy), channel.pipeline.frame.fingers > 0
        )
        if channel.listeners[index].reception.change(to: rights, isTouched: isTouched) {
          broadcaster.send(channel.pipeline.endOfTouch(at: now), to: subscriber)
        }
      }
      channel.listenersChanged()
    }
    policy = newPolicy
  }

  /// Takes new settings by channel number, and announces again each device that clients now see differently.
  func reconfigure(_ settings: [Int: Settings]) {
    let now = monotonicTime()
    for channel in channels {
      guard let settings = settings[channel.number] else { continue }
      let before = channel.pipeline.device
      broadcaster.update(channel) { $0.apply(settings, at: now, to: &$1) }
      guard channel.pipeline.device != before else { continue }
      let announcement = channel.announcement(at: now)
      broadcaster.update(channel) { $1.events.append(announcement) }
    }
  }

  func claim(press: Int, for peer: Peer) -> Bool {
    guard let channel = channels.first(where: { $0.pipeline.detector.press?.number == press }),
      policy.allows(peer, on: channel.seat)
    else { return false }
    broadcaster.update(channel) { $0.claimPress(at: monotonicTime(), to: &$1) }
    return true
  }

  func shutDown() {
    let now = monotonicTime()
    for channel in channels { broadcaster.update(channel) { $0.reset(.shutdown, at: now, to: &$1) } }
    for subscriber in subscribers.values { subscriber.flush() }
  }

  private func connect(_ subscriber: Subscriber, to channel: Channel, at time: Microseconds) {
    channel.listeners.append(
      .init(subscriber: subscriber, reception: channel.reception(for: subscriber, under: policy)))
    broadcaster.send(channel.announcement(at: time), to: subscriber)
  }
}
