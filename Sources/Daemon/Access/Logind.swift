import CLinux
import CSystemd
import Glibc
import PeekPopSystem

/// systemd-logind: its files say who is active, and its bus service whether they have locked the screen.
final class Logind: SeatSource {
  private static let folder = "/run/systemd/seats"

  var notify: (SeatNotice) -> Void = { _ in }

  private let loop: EventLoop
  private var monitor: OpaquePointer?
  private var watch: EventLoop.Registration?
  private var waitForFolder: EventLoop.Registration?
  private var bus: LogindBus?

  init(in loop: EventLoop) { self.loop = loop }

  deinit {
    watch = nil
    sd_login_monitor_unref(monitor)
  }

  func activeSessions() throws(SystemError) -> [String: ActiveSession]? {
    guard try startWatching() else { return nil }
    sd_login_monitor_flush(monitor)
    var names: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?
    let count = sd_get_seats(&names)
    guard count >= 0 else { throw SystemError("list logind's seats", code: -count) }
    let seats = UnsafeBufferPointer(start: names, count: Int(count)).compactMap(takeString)
    free(names)
    var sessions: [String: ActiveSession] = [:]
    for seat in seats {
      var id = UnsafeMutablePointer<CChar>?.none
      var user = uid_t.max
      let status = sd_seat_get_active(seat, &id, &user)
      guard status >= 0 || status == -ENODATA || status == -ENXIO else {
        throw SystemError("read who is active on \(seat)", code: -status)
      }
      sessions[seat] = takeString(id).map { ActiveSession(id: $0, user: user, isLocked: nil) }
    }
    return sessions
  }

  func askIfLocked(session: String, answer: @escaping (Bool?) -> Void) -> AnyObject? {
    bus =
      bus
      ?? LogindBus(in: loop) { [unowned self] notice in
        if notice == .disconnected { bus = nil }
        notify(notice)
      }
    return bus?.askIfLocked(session: session, answer: answer)
  }

  /// False while logind has never run.
  private func startWatching() throws(SystemError) -> Bool {
    if watch != nil { return true }
    waitForFolder = nil
    if !Files.exists(Self.folder) {
      try watchForFolder()
      // It may have appeared just before the watch began.
      guard Files.exists(Self.folder) else { return false }
      waitForFolder = nil
    }
    monitor = sd_login_monitor_unref(monitor)
    let status = sd_login_monitor_new("seat", &monitor)
    guard status >= 0 else { throw SystemError("watch logind's seats", code: -status) }
    watch = try loop.watch(sd_login_monitor_get_fd(monitor)) { [unowned self] _ in notify(.seatsChanged) }
    return true
  }

  /// A timer would wake a machine without logind for ever.
  private func watchForFolder() throws(SystemError) {
    let action = "wait for \(Self.folder)"
    let inotify = FileDescriptor(owning: try systemCall(action) { inotify_init1(Int32(IN_CLOEXEC | IN_NONBLOCK)) })
    let events = UInt32(IN_CREATE | IN_MOVED_TO)
    if inotify_add_watch(inotify.raw, "/run/systemd", events) < 0 {
      try systemCall(action) { inotify_add_watch(inotify.raw, "/run", events) }
      inotify_add_watch(inotify.raw, "/run/systemd", events)
    }
    // The handler keeps the descriptor open until it has left the loop.
    waitForFolder = try loop.watch(inotify.raw) { [unowned self] _ in
      withExtendedLifetime(inotify) { notify(.seatsChanged) }
    }
  }
}

private func takeString(_ text: UnsafeMutablePointer<CChar>?) -> String? {
  defer { free(text) }
  return text.map { String(cString: $0) }
}
