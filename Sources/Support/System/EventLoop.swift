/// Calls handlers when descriptors are ready and times have come. For one thread only.
package final class EventLoop {
  /// A handler stays in the loop for as long as this is kept.
  package final class Registration {
    fileprivate let token: UInt64
    fileprivate let descriptor: Int32?
    private let loop: EventLoop

    fileprivate init(token: UInt64, descriptor: Int32?, in loop: EventLoop) {
      self.token = token
      self.descriptor = descriptor
      self.loop = loop
    }

    deinit { loop.remove(token, descriptor: descriptor) }

    package func wait(for events: Epoll.Events) {
      if let descriptor { loop.epoll.change(descriptor, token: token, to: events) }
    }
  }

  private let epoll: Epoll
  private var handlers: [UInt64: (Epoll.Events) -> Void] = [:]
  private var alarms: [UInt64: (time: Int64, ring: () -> Void)] = [:]
  private var lastToken: UInt64 = 0
  private var isRunning = false

  package init() throws(SystemError) { epoll = try Epoll() }

  /// Drop the registration before closing the descriptor.
  package func watch(
    _ descriptor: Int32, for events: Epoll.Events = .readable, _ handler: @escaping (Epoll.Events) -> Void
  ) throws(SystemError) -> Registration {
    lastToken += 1
    try epoll.add(descriptor, token: lastToken, for: events)
    handlers[lastToken] = handler
    return Registration(token: lastToken, descriptor: descriptor, in: self)
  }

  /// Calls `ring` once, after that many microseconds.
  package func after(_ delay: Int64, _ ring: @escaping () -> Void) -> Registration {
    lastToken += 1
    alarms[lastToken] = (monotonicTime() + delay, ring)
    return Registration(token: lastToken, descriptor: nil, in: self)
  }

  package func run() {
    isRunning = true
    while isRunning {
      let delay = alarms.values.lazy.map(\.time).min().map { max($0 - monotonicTime() + 999, 0) / 1000 }
      epoll.wait(timeoutMilliseconds: Int32(clamping: delay ?? -1)) { token, events in handlers[token]?(events) }
      let now = monotonicTime()
      for (token, alarm) in alarms where alarm.time <= now { alarms.removeValue(forKey: token)?.ring() }
    }
  }

  package func stop() { isRunning = false }

  private func remove(_ token: UInt64, descriptor: Int32?) {
    if let descriptor { epoll.remove(descriptor) }
    // A handler may own other registrations, so it is released only once the tables are whole again.
    let removed = (handlers.removeValue(forKey: token), alarms.removeValue(forKey: token))
    withExtendedLifetime(removed) {}
  }
}
