import PeekPopProtocol
import PeekPopSystem

/// The input thread's epoll loop. It reads, detects, encodes and sends, and waits for nothing else.
///
/// Only new settings make it allocate: the main thread makes whatever it is given, and its lists have all their room from the start.
final class InputLoop {
  /// What the loop has let go of, for the main thread to close: closing an event node sleeps.
  struct Released {
    var sources: [any InputSource] = []
    var subscribers: [Subscriber] = []

    init() {
      sources.reserveCapacity(SubscriberTable.expectedDevices)
      subscribers.reserveCapacity(ConnectionQuota.limitInAll)
    }
  }

  private struct Entry {
    let source: any InputSource
    let token: UInt64
    var isWatched = false
  }

  /// What epoll reports. Tokens below `source` are subscribers' ids, and those above it are sources.
  private enum Token {
    static let source: UInt64 = 1 << 62
    static let timer = UInt64.max - 1
    static let job = UInt64.max
  }

  let table: SubscriberTable
  let broadcaster = Broadcaster()
  private let epoll: Epoll
  private var timer: DeadlineTimer
  private var entries: [Entry] = []
  private var lastSourceToken = Token.source
  private var released = Released()
  private let hasReleased: Doorbell
  private var isRunning = true

  init(policy: AccessPolicy, hasJob: Doorbell, hasReleased: Doorbell) throws(SystemError) {
    table = SubscriberTable(policy: policy, broadcaster: broadcaster)
    epoll = try Epoll()
    timer = try DeadlineTimer()
    self.hasReleased = hasReleased
    entries.reserveCapacity(SubscriberTable.expectedDevices)
    try epoll.add(hasJob.descriptor.raw, token: Token.job)
    try epoll.add(timer.descriptor.raw, token: Token.timer)
  }

  func run(job runJob: () -> Void) {
    while isRunning {
      epoll.wait { token, events in
        let now = monotonicTime()
        broadcaster.pacer.startWork(at: now)
        switch token {
        case Token.job:
          // Frames that are waiting happened before the job, so they are judged under the old rights and settings.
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
    for channel in source.channels { table.add(channel) }
  }

  func removeSource(ofChannel number: Int) {
    guard let index = entries.firstIndex(where: { $0.source.channels.contains { $0.number == number } }) else { return }
    releaseSource(index, at: monotonicTime())
  }

  func add(_ subscriber: Subscriber) {
    // With no events asked for, epoll still tells of a hang-up, but not of a client that only stops writing.
    do { try epoll.add(subscriber.socket.raw, token: UInt64(subscriber.id), for: []) } catch {
      subscriber.markGone()
      broadcaster.noteChange(of: subscriber)
    }
    table.add(subscriber)
    guard subscriber.topic != .ticks else { return }
    for entry in entries { entry.source.subscriberArrived(at: monotonicTime()) }
  }

  /// Lets go of a subscriber, which the caller then closes.
  func removeSubscriber(_ id: Int) -> Subscriber? {
    guard let subscriber = table.subscriber(id) else { return nil }
    epoll.remove(subscriber.socket.raw)
    table.remove(subscriber)
    return subscriber
  }

  /// Takes an empty list in exchange, since making one would allocate.
  func takeReleased(leaving empty: inout Released) { swap(&released, &empty) }

  func stop() {
    table.shutDown()
    while !entries.isEmpty { unwatch(entries.removeLast()) }
    isRunning = false
  }

  @inline(__always)
  private func serveSources(at now: Microseconds, where isDue: (Entry) -> Bool) {
    for index in entries.indices.reversed() where isDue(entries[index]) {
      if let end = entries[index].source.serve(at: now, through: broadcaster) { releaseSource(index, at: end) }
    }
  }

  private func serveSubscriber(_ id: Int, _ events: Epoll.Events) {
    guard let subscriber = table.subscriber(id) else { return }
    if events.isBroken { subscriber.markGone() } else { subscriber.flush() }
    broadcaster.noteChange(of: subscriber)
  }

  /// Brings the epoll set and the timer up to date with what everyone now waits for.
  private func rearm() {
    var wakeTime: Microseconds?
    for index in entries.indices.reversed() {
      let source = entries[index].source
      if source.wantsInput != entries[index].isWatched {
        do { try toggleWatch(&entries[index]) } catch {
          releaseSource(index, at: monotonicTime())
          continue
        }
      }
      wakeTime = earlier(wakeTime, source.wakeTime)
    }
    timer.set(wakeTime)
    while let subscriber = broadcaster.nextChanged() {
      guard table.subscriber(subscriber.id) != nil else { continue }
      if subscriber.isFinished {
        release(subscriber)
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

  private func releaseSource(_ index: Int, at time: Microseconds) {
    let entry = entries.remove(at: index)
    unwatch(entry)
    released.sources.append(entry.source)
    // The main thread hears of it before any client does.
    hasReleased.ring()
    for channel in entry.source.channels { table.remove(channel, at: time) }
  }

  private func release(_ subscriber: Subscriber) {
    if let removed = removeSubscriber(subscriber.id) { released.subscribers.append(removed) }
    hasReleased.ring()
  }
}
