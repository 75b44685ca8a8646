import CSystemd
import Glibc
import PeekPopSystem

/// A connection to logind on the system bus. It never waits for an answer.
final class LogindBus {
  /// A call or a match. Dropping it cancels it.
  final class Slot {
    fileprivate var handle: OpaquePointer?
    fileprivate let receive: (OpaquePointer?) -> Void

    fileprivate init(_ receive: @escaping (OpaquePointer?) -> Void) { self.receive = receive }
    deinit { sd_bus_slot_unref(handle) }
    fileprivate var context: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }
  }

  private static let service = "org.freedesktop.login1"
  private static let patience: UInt64 = 2_000_000

  private let bus: OpaquePointer
  private let loop: EventLoop
  private let notify: (SeatNotice) -> Void
  private var matches: [Slot] = []
  private var watch: EventLoop.Registration?
  private var alarm: EventLoop.Registration?

  init?(in loop: EventLoop, notify: @escaping (SeatNotice) -> Void) {
    var opened: OpaquePointer?
    guard sd_bus_open_system(&opened) >= 0, let opened else { return nil }
    bus = opened
    self.loop = loop
    self.notify = notify
    // Anyone can send a signal, so one is never believed: it is only a reason to ask.
    let rules: [(String, SeatNotice)] = [
      ("sender='\(Self.service)',member='PropertiesChanged',arg0='\(Self.service).Session'", .sessionChanged),
      ("sender='org.freedesktop.DBus',member='NameOwnerChanged',arg0='\(Self.service)'", .logindStoppedOrStarted),
    ]
    for (rule, notice) in rules {
      let slot = Slot { _ in notify(notice) }
      guard sd_bus_add_match_async(bus, &slot.handle, "type='signal'," + rule, deliver, nil, slot.context) >= 0 else {
        return nil
      }
      matches.append(slot)
    }
    watch = try? loop.watch(sd_bus_get_fd(bus)) { [weak self] _ in self?.process() }
    guard watch != nil else { return nil }
    rearm()
  }

  deinit {
    watch = nil
    matches = []
    sd_bus_close_unref(bus)
  }

  /// Asks for a session's `LockedHint`. The answer is nil if logind gives none.
  func askIfLocked(session: String, answer: @escaping (Bool?) -> Void) -> Slot? {
    var path = UnsafeMutablePointer<CChar>?.none
    var call = OpaquePointer?.none
    defer {
      free(path)
      sd_bus_message_unref(call)
      rearm()
    }
    let slot = Slot { reply in answer(Self.boolean(in: reply)) }
    guard sd_bus_path_encode("/org/freedesktop/login1/session", session, &path) >= 0,
      sd_bus_message_new_method_call(bus, &call, Self.service, path, "org.freedesktop.DBus.Properties", "Get") >= 0,
      sd_bus_message_append_basic(call, code("s"), "\(Self.service).Session") >= 0,
      sd_bus_message_append_basic(call, code("s"), "LockedHint") >= 0,
      sd_bus_message_set_auto_start(call, 0) >= 0,
      sd_bus_call_async(bus, &slot.handle, call, deliver, slot.context, Self.patience) >= 0
    else { return nil }
    return slot
  }

  private static func boolean(in reply: OpaquePointer?) -> Bool? {
    var value: Int32 = 1
    guard sd_bus_message_is_method_error(reply, nil) == 0, sd_bus_message_enter_container(reply, code("v"), "b") > 0,
      sd_bus_message_read_basic(reply, code("b"), &value) > 0
    else { return nil }
    return value != 0
  }

  /// Anyone can send messages to this connection. They are read in batches, so that a flood of them neither starves
  /// the loop nor keeps a lock waiting behind clients' turns.
  private func process() {
    for _ in 0..<256 {
      let status = sd_bus_process(bus, nil)
      guard status >= 0, sd_bus_is_open(bus) > 0 else { return notify(.disconnected) }
      if status == 0 { break }
    }
    rearm()
  }

  private func rearm() {
    watch?.wait(for: Epoll.Events(rawValue: UInt32(max(sd_bus_get_events(bus), 0))))
    var time = UInt64.max
    sd_bus_get_timeout(bus, &time)
    alarm = Int64(exactly: time).map { loop.after($0 - monotonicTime()) { [weak self] in self?.process() } }
  }
}

private func deliver(
  message: OpaquePointer?, context: UnsafeMutableRawPointer?, _: UnsafeMutablePointer<sd_bus_error>?
) -> Int32 {
  if let context { Unmanaged<LogindBus.Slot>.fromOpaque(context).takeUnretainedValue().receive(message) }
  return 0
}

private func code(_ type: Unicode.Scalar) -> CChar { CChar(type.value) }
