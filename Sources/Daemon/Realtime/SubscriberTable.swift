import PeekPopDetection
import PeekPopProtocol
import PeekPopSystem

/// Which subscriber gets what of which device, under the access policy.
final class SubscriberTable {
  /// Room is made for this many devices beforehand. More only cost an allocation.
  static let expectedDevices = 64

  private var subscribers: [Subscriber] = []
  private var channels: [Channel] = []
  private var policy: AccessPolicy
  private let broadcaster: Broadcaster

  init(policy: AccessPolicy, broadcaster: Broadcaster) {
    self.policy = policy
    self.broadcaster = broadcaster
    subscribers.reserveCapacity(ConnectionQuota.limitInAll)
    channels.reserveCapacity(Self.expectedDevices)
  }

  func subscriber(_ id: Int) -> Subscriber? { subscribers.first { $0.id == id } }

  func add(_ subscriber: Subscriber) {
    subscribers.append(subscriber)
    guard subscriber.topic != .ticks else { return }
    let now = monotonicTime()
    broadcaster.send(Event(.ready, time: now), to: subscriber)
    for channel in channels {
      connect(subscriber, to: channel, at: now)
      channel.listenersChanged()
    }
  }

  func remove(_ subscriber: Subscriber) {
    subscribers.removeAll { $0 === subscriber }
    for channel in channels {
      channel.listeners.removeAll { $0.subscriber === subscriber }
      channel.listenersChanged()
    }
  }

  func add(_ channel: Channel) {
    let now = monotonicTime()
    channels.append(channel)
    channel.ticker.isSeatInUse = policy.isInUse(channel.seat)
    for subscriber in subscribers where subscriber.topic != .ticks { connect(subscriber, to: channel, at: now) }
    channel.listenersChanged()
  }

  func remove(_ channel: Channel, at time: Microseconds) {
    broadcaster.update(channel) { pipeline, outbox in
      pipeline.end(.deviceRemoved, at: time, to: &outbox)
      outbox.events.append(Event(.deviceRemoved, time: max(time, outbox.events.last?.time ?? 0), device: pipeline.id))
    }
    channels.removeAll { $0 === channel }
  }

  /// Ends the presses of each seat whose session has changed, under the old rights, and then grants the new ones.
  ///
  /// - Returns: The old policy, so that the main thread is the one to free it.
  @discardableResult
  func enforce(_ newPolicy: AccessPolicy) -> AccessPolicy {
    let now = monotonicTime()
    for channel in channels {
      if newPolicy.sessions[channel.seat] != policy.sessions[channel.seat] {
        broadcaster.update(channel) { $0.interrupt(.sessionChanged, at: now, to: &$1) }
      }
      let isTouched = channel.pipeline.frame.fingers > 0
      for index in channel.listeners.indices {
        let subscriber = channel.listeners[index].subscriber
        let rights = channel.filter(for: subscriber, under: newPolicy)
        if channel.listeners[index].filter.change(to: rights, isTouched: isTouched) {
          broadcaster.send(channel.pipeline.endOfTouch(at: now), to: subscriber)
        }
      }
      channel.listenersChanged()
      channel.ticker.isSeatInUse = newPolicy.isInUse(channel.seat)
    }
    defer { policy = newPolicy }
    return policy
  }

  /// Takes, by channel number, the pads that tick and any new settings. Announces each device again if that changes it.
  func reconfigure(pads: [Int: Ticker.Pad], settings: [Int: Settings] = [:]) {
    let now = monotonicTime()
    for channel in channels {
      let before = channel.device
      if let settings = settings[channel.number] {
        broadcaster.update(channel) { $0.apply(settings, at: now, to: &$1) }
      }
      channel.ticker.pad = pads[channel.number]
      guard channel.device != before else { continue }
      for listener in channel.listeners { broadcaster.announce(channel, to: listener.subscriber, at: now) }
    }
  }

  /// Returns what the channel knew of the last hand.
  @discardableResult
  func adopt(hand: Double?, onChannel number: Int) -> Double? {
    guard let channel = channels.first(where: { $0.number == number }) else { return nil }
    var before: Double?
    broadcaster.update(channel) { before = $0.adopt(hand: hand, at: monotonicTime(), to: &$1) }
    return before
  }

  /// False if the press is over, or not one that the peer gets.
  func claim(press: Int, silent: Bool, for peer: Peer) -> Bool {
    guard let channel = channel(of: press, for: peer) else { return false }
    if silent { channel.ticker.silence(press: press) }
    broadcaster.update(channel) { $0.claimPress(at: monotonicTime(), to: &$1) }
    return true
  }

  /// Returns the number of the press's channel, or nil if the press is over or not one that the peer gets.
  func play(_ pulse: Pulse, during press: Int, for peer: Peer) -> Int? {
    guard let channel = channel(of: press, for: peer) else { return nil }
    if let tick = channel.ticker.tick(pulse, during: press, at: monotonicTime()) { broadcaster.send(tick) }
    return channel.number
  }

  func play(_ pulse: Pulse, onChannel number: Int) {
    let channel = channels.first { $0.number == number }
    if let tick = channel?.ticker.tick(pulse, during: nil, at: monotonicTime()) { broadcaster.send(tick) }
  }

  func shutDown() {
    let now = monotonicTime()
    for channel in channels { broadcaster.update(channel) { $0.end(.shutdown, at: now, to: &$1) } }
    for subscriber in subscribers { subscriber.flush() }
  }

  private func channel(of press: Int, for peer: Peer) -> Channel? {
    channels.first { $0.pipeline.detector.press?.number == press && policy.allows(peer, on: $0.seat) }
  }

  private func connect(_ subscriber: Subscriber, to channel: Channel, at time: Microseconds) {
    channel.listeners.append(.init(subscriber: subscriber, filter: channel.filter(for: subscriber, under: policy)))
    broadcaster.announce(channel, to: subscriber, at: time)
  }
}
