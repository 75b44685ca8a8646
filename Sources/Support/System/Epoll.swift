import CLinux
import Glibc

/// A level-triggered epoll set whose members are told apart by a token.
package final class Epoll {
  package struct Events: OptionSet, Sendable {
    package let rawValue: UInt32

    package init(rawValue: UInt32) { self.rawValue = rawValue }

    package static let readable = Events(rawValue: EPOLLIN.rawValue)
    package static let writable = Events(rawValue: EPOLLOUT.rawValue)
    /// The member is reported once, and then not until its events are changed.
    package static let once = Events(rawValue: EPOLLONESHOT.rawValue)

    /// Reported whether asked for or not.
    package var isBroken: Bool { rawValue & (EPOLLHUP.rawValue | EPOLLERR.rawValue) != 0 }
  }

  /// Readable while any member is ready, so that the whole set fits into another loop.
  package let descriptor: FileDescriptor
  private let ready = UnsafeMutableBufferPointer<epoll_event>.allocate(capacity: 64)

  package init() throws(SystemError) {
    descriptor = FileDescriptor(owning: try systemCall("make an epoll set") { epoll_create1(Int32(EPOLL_CLOEXEC)) })
  }

  deinit { ready.deallocate() }

  package func add(_ member: Int32, token: UInt64, for events: Events = .readable) throws(SystemError) {
    try systemCall("watch a descriptor") { control(EPOLL_CTL_ADD, member, token, events) }
  }

  package func change(_ member: Int32, token: UInt64, to events: Events) {
    _ = control(EPOLL_CTL_MOD, member, token, events)
  }

  package func remove(_ member: Int32) { epoll_ctl(descriptor.raw, EPOLL_CTL_DEL, member, nil) }

  /// Blocks until members are ready, the timeout passes or a signal arrives, then reports each ready member.
  package func wait(timeoutMilliseconds: Int32 = -1, _ handle: (_ token: UInt64, Events) -> Void) {
    guard let first = ready.baseAddress else { return }
    let count = epoll_wait(descriptor.raw, first, Int32(ready.count), timeoutMilliseconds)
    for index in 0..<Int(max(count, 0)) { handle(ready[index].data.u64, Events(rawValue: ready[index].events)) }
  }

  private func control(_ operation: Int32, _ member: Int32, _ token: UInt64, _ events: Events) -> Int32 {
    var event = epoll_event(events: events.rawValue, data: epoll_data_t(u64: token))
    return epoll_ctl(descriptor.raw, operation, member, &event)
  }
}
