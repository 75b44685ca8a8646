import CSystemd
import Glibc
import PeekPopSystem

/// The session in front of a seat.
package struct ActiveSession: Equatable, Sendable {
  package var id: String
  package var user: uid_t
  /// Nil while logind has not said.
  package var isLocked: Bool?

  package init(id: String, user: uid_t, isLocked: Bool?) {
    self.id = id
    self.user = user
    self.isLocked = isLocked
  }
}

/// Follows who is active on each seat, and whether their screen is locked.
package final class SeatMonitor {
  private static let retryDelays: ClosedRange<Int64> = 250_000...8_000_000

  private let loop: EventLoop
  private let report: ([String: ActiveSession]) -> Void
  private var sessions: [String: ActiveSession] = [:] {
    didSet { if sessions != oldValue { report(sessions) } }
  }
  private var monitor: OpaquePointer?
  private var watch: EventLoop.Registration?
  private var bus: LogindBus?
  private var questions: [String: LogindBus.Slot] = [:]
  /// Seats that may have changed since their open question was asked.
  private var outdated: Set<String> = []
  private var retry: EventLoop.Registration?
  private var retryDelay = retryDelays.lowerBound

  /// Without logind there are never any sessions to report.
  package init(in loop: EventLoop, report: @escaping (_ sessionsBySeat: [String: ActiveSession]) -> Void) {
    self.loop = loop
    self.report = report
    guard sd_login_monitor_new("seat", &monitor) >= 0 else { return }
    watch = try? loop.watch(sd_login_monitor_get_fd(monitor)) { [unowned self] _ in readSeats() }
    if watch != nil { readSeats() }
  }

  deinit {
    watch = nil
    sd_login_monitor_unref(monitor)
  }

  private func readSeats() {
    sd_login_monitor_flush(monitor)
    guard var found = Self.activeSessions() else {
      sessions = [:]
      return scheduleRetry()
    }
    for (seat, session) in found {
      if sessions[seat]?.id == session.id { found[seat] = sessions[seat] } else { questions[seat] = nil }
    }
    sessions = found
    for (seat, session) in sessions where session.isLocked == nil { ask(about: seat) }
  }

  private func ask(about seat: String) {
    guard let session = sessions[seat] else { return }
    guard questions[seat] == nil else {
      outdated.insert(seat)
      return
    }
    bus = bus ?? LogindBus(in: loop) { [unowned self] in take($0) }
    questions[seat] = bus?.askIfLocked(session: session.id) { [unowned self] in take(answer: $0, about: seat) }
    if questions[seat] == nil { take(answer: nil, about: seat) }
  }

  private func take(answer isLocked: Bool?, about seat: String) {
    questions[seat] = nil
    sessions[seat]?.isLocked = isLocked
    if isLocked == nil { scheduleRetry() } else { retryDelay = Self.retryDelays.lowerBound }
    if outdated.remove(seat) != nil { ask(about: seat) }
  }

  private func take(_ notice: LogindBus.Notice) {
    if notice != .sessionChanged {
      questions = [:]
      sessions = sessions.mapValues { ActiveSession(id: $0.id, user: $0.user, isLocked: nil) }
    }
    guard notice != .disconnected else {
      bus = nil
      return scheduleRetry()
    }
    for seat in sessions.keys { ask(about: seat) }
  }

  private func scheduleRetry() {
    retry = loop.after(retryDelay) { [unowned self] in readSeats() }
    retryDelay = min(retryDelay * 2, Self.retryDelays.upperBound)
  }

  /// Nil if logind's files cannot be read just now.
  private static func activeSessions() -> [String: ActiveSession]? {
    var names: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?
    let count = sd_get_seats(&names)
    guard count >= 0 else { return nil }
    let seats = UnsafeBufferPointer(start: names, count: Int(count)).compactMap(takeString)
    free(names)
    var sessions: [String: ActiveSession] = [:]
    for seat in seats {
      var id = UnsafeMutablePointer<CChar>?.none
      var user = uid_t.max
      let status = sd_seat_get_active(seat, &id, &user)
      guard status >= 0 || status == -ENODATA || status == -ENXIO else { return nil }
      sessions[seat] = takeString(id).map { ActiveSession(id: $0, user: user, isLocked: nil) }
    }
    return sessions
  }
}

private func takeString(_ text: UnsafeMutablePointer<CChar>?) -> String? {
  defer { free(text) }
  return text.map { String(cString: $0) }
}
