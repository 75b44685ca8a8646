import CLinux
import Glibc

/// An eventfd, by which one thread wakes another's loop.
package struct Doorbell: Sendable {
  package let descriptor: FileDescriptor

  package init() throws(SystemError) {
    let flags = Int32(EFD_NONBLOCK | EFD_CLOEXEC)
    descriptor = FileDescriptor(owning: try systemCall("make an eventfd") { eventfd(0, flags) })
  }

  package func ring() { eventfd_write(descriptor.raw, 1) }

  /// Whether it had been rung.
  @discardableResult
  package func reset() -> Bool {
    var count: eventfd_t = 0
    return eventfd_read(descriptor.raw, &count) == 0
  }
}

/// Signals as a readable descriptor. Make it before any thread starts, since threads inherit the blocked set.
package struct SignalQueue {
  package let descriptor: FileDescriptor

  package init(_ signals: [Int32]) throws(SystemError) {
    var set = sigset_t()
    sigemptyset(&set)
    for number in signals { sigaddset(&set, number) }
    pthread_sigmask(SIG_BLOCK, &set, nil)
    let flags = Int32(SFD_NONBLOCK | SFD_CLOEXEC)
    descriptor = FileDescriptor(owning: try systemCall("watch for signals") { signalfd(-1, &set, flags) })
  }

  package func next() -> Int32? {
    var info = signalfd_siginfo()
    guard case .bytes(1...) = withUnsafeMutableBytes(of: &info, descriptor.read(into:)) else { return nil }
    return Int32(info.ssi_signo)
  }
}
