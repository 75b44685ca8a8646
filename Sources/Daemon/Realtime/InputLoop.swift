import PeekPopProtocol
import PeekPopSystem

/// The input thread's epoll loop. It reads, detects, encodes and sends, and waits for nothing else.
final class InputLoop {
  /// What the loop has let go of, for the main thread to close: closing an event node sleeps.
  struct Retired {
    var sources: [any InputSource] = []
    var subscribers: [Subscriber] = []
  }

  private struct Entry {
    let source: any InputSource
    let token: UInt64
    var isWatched = false
  }

  /// Above `source`, tokens count sources. Below it, they are subscribers' ids.
  private enum Token {
    static let source: UInt64 = 1 << 62
    static let timer = UInt64.max - 1
    static let job = UInt64.max
  }

  let switchboard: Switchboard
  private let broadcaster = Broadcaster()
  private let epoll: Epoll
  private var timer: DeadlineTimer
  private var entries: [Entry] = []
  private var lastSourceToken = Token.source
  private var retired = Retired()
  private let retiredBell: Doorbell
  private var isRunning = true

  init(policy: AccessPolicy, jobBell: Doorbell, retiredBell: Doorbell) throws(SystemError) {
    switchboard = Switchboard(policy: policy, broadcaster: broadcaster)
    epoll = try Epoll()
    timer = try DeadlineTimer()
    self.retiredBell = retiredBell
    try epoll.add(jobBell.descriptor.raw, token: Token.job)
    try epoll.add(timer.descriptor.raw, token: Token.timer)
  }

  func run(job runJob: () -> Void) {
    while isRunning {
      epoll.wait { token, events in
        let now = monotonicTime()
        broadcaster.pacer.startWork(at: now)
        switch token {
        case Token.job:
          // Whatever has happened already goes first.
          serveSources(at: now) { _ in true }
          runJob()
        case Token.timer: serveSources(at: now) { $0.source.wakeTime ?? .max <= now }
        case Token.source...: serveSources(at: now) { $0.token == token }
        default: serveSubscriber(Int(token), events)
        }
        broadcaster.pacer.restIfNeeded()
      }
      rearm()
    }
  }

  func add(_ source: any InputSource) {
    lastSourceToken += 1
    entries.append(Entry(source: source, token: lastSourceToken))
    for channel in source.channels { switchboard.add(channel) }
  }

  func removeSource(ofChannel number: Int) {
    guard let index = entries.firstIndex(where: { $0.source.channels.contains { $0.number == number } }) else { return }
    retireSource(index, at: monotonicTime())
  }

  func add(_ subscriber: Subscriber) {
    // With no events asked for, epoll still tells of a hang-up, but not of a client that only stops writing.
    do { try epoll.add(subscriber.socket.raw, token: UInt64(subscriber.id), for: []) } catch {
      subscriber.markGone()
      broadcaster.changed.append(subscriber)
    }
    switchboard.add(subscriber)
    for entry in entries { entry.source.subscriberArrived(at: monotonicTime()) }
  }

  /// Lets go of a subscriber, which the caller then closes.
  func removeSubscriber(_ id: Int) -> Subscriber? {
    guard let subscriber = switchboard.subscribers[id] else { return nil }
    epoll.remove(subscriber.socket.raw)
    switchboard.remove(subscriber)
    return subscriber
  }

  func takeRetired() -> Retired {
    defer { retired = Retired() }
    return retired
  }

  func stop() {
    switchboard.shutDown()
    while !entries.isEmpty { unwatch(entries.removeLast()) }
    isRunning = false
  }

  @inline(__always)
  private func serveSources(at now: Microseconds, where isDue: (Entry) -> Bool) {
    for index in entries.indices.reversed() where isDue(entries[index]) {
      if let end = entries[index].source.serve(at: now, through: broadcaster) { retireSource(index, at: end) }
    }
  }

  private func serveSubscriber(_ id: Int, _ events: Epoll.Events) {
    guard let subscriber = switchboard.subscribers[id] else { return }
    if events.isBroken { subscriber.markGone() } else { subscriber.flush() }
    broadcaster.changed.append(subscriber)
  }

  /// Brings the epoll set and the timer up to date with what everyone now waits for.
  private func rearm() {
    var wakeTime: Microseconds?
    for index in entries.indices.reversed() {
      let source = entries[index].source
      if source.wantsInput != entries[index].isWatched {
        do { try toggleWatch(&entries[index]) } catch {
          retireSource(index, at: monotonicTime())
          continue
        }
      }
      wakeTime = earlier(wakeTime, source.wakeTime)
    }
    timer.set(wakeTime)
    while let subscriber = broadcaster.changed.popLast() {
      guard switchboard.subscribers[subscriber.id] != nil else { continue }
      if subscriber.isFinished {
        retire(subscriber)
      } else {
        epoll.change(
          subscriber.socket.raw, token: UInt64(subscriber.id), to: subscriber.state == .behind ? .writable : [])
      }
    }
  }

  private func toggleWatch(_ entry: inout Entry) throws(SystemError) {
    if entry.isWatched { unwatch(entry) } else { try epoll.add(entry.source.descriptor.raw, token: entry.token) }
    entry.isWatched.toggle()
  }

  private func unwatch(_ entry: Entry) { if entry.isWatched { epoll.remove(entry.source.descriptor.raw) } }

  private func retireSource(_ index: Int, at time: Microseconds) {
    let entry = entries.remove(at: index)
    unwatch(entry)
    for channel in entry.source.channels { switchboard.remove(channel, at: time) }
    retired.sources.append(entry.source)
    retiredBell.ring()
  }

  private func retire(_ subscriber: Subscriber) {
    if let removed = removeSubscriber(subscriber.id) { retired.subscribers.append(removed) }
    retiredBell.ring()
  }
}
