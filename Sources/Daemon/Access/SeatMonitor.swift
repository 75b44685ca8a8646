import Glibc
import PeekPopSystem

/// The session in front of a seat.
struct ActiveSession: Equatable, Sendable {
  var id: String
  var user: uid_t
  /// Nil while logind has not said.
  var isLocked: Bool?
}

enum SeatNotice {
  case seatsChanged
  /// Some session may have been locked or unlocked.
  case sessionChanged
  case logindStoppedOrStarted
  /// The connection to the system bus is lost.
  case disconnected
}

/// What the seat monitor asks: logind, or a test.
protocol SeatSource: AnyObject {
  var notify: (SeatNotice) -> Void { get set }
  /// By seat, or nil if logind has never run. Unless it throws, any change from now on is notified.
  func activeSessions() throws(SystemError) -> [String: ActiveSession]?
  /// Answers later, with nil if logind does not. Dropping the result withdraws the question; nil if it cannot be put.
  func askIfLocked(session: String, answer: @escaping (Bool?) -> Void) -> AnyObject?
}

/// Follows who is active on each seat, and whether their screen is locked. Whatever it cannot find out counts as no
/// access, is warned of once, and is tried again.
final class SeatMonitor {
  private let source: any SeatSource
  private let loop: EventLoop
  private let warn: (String) -> Void
  private let report: ([String: ActiveSession]) -> Void
  private var sessions: [String: ActiveSession] = [:] {
    didSet { if sessions != oldValue { report(sessions) } }
  }
  private var questions: [String: AnyObject] = [:]
  /// Seats that may have changed since their open question was asked.
  private var outdated: Set<String> = []
  private var retry: EventLoop.Registration?
  private var backoff = Backoff(longest: 8_000_000)
  private var lastTrouble: String?

  init(
    of source: any SeatSource, in loop: EventLoop, warn: @escaping (String) -> Void,
    report: @escaping (_ sessionsBySeat: [String: ActiveSession]) -> Void
  ) {
    self.source = source
    self.loop = loop
    self.warn = warn
    self.report = report
    source.notify = { [unowned self] in take($0) }
    readSeats()
  }

  private func take(_ notice: SeatNotice) {
    if notice == .logindStoppedOrStarted || notice == .disconnected {
      questions = [:]
      sessions = sessions.mapValues { ActiveSession(id: $0.id, user: $0.user, isLocked: nil) }
    }
    switch notice {
    case .seatsChanged: readSeats()
    case .sessionChanged, .logindStoppedOrStarted: for seat in sessions.keys { ask(about: seat) }
    case .disconnected: retryLater(because: "the system bus closed the connection")
    }
  }

  private func readSeats() {
    var found: [String: ActiveSession]
    do {
      guard let active = try source.activeSessions() else { return warnOnce("logind is not running") }
      found = active
    } catch {
      sessions = [:]
      return retryLater(because: "\(error)")
    }
    for (seat, session) in found {
      let isSame = sessions[seat]?.id == session.id && sessions[seat]?.user == session.user
      if isSame { found[seat] = sessions[seat] } else { questions[seat] = nil }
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
    questions[seat] = source.askIfLocked(session: session.id) { [unowned self] in take(answer: $0, about: seat) }
    if questions[seat] == nil { take(answer: nil, about: seat) }
  }

  private func take(answer isLocked: Bool?, about seat: String) {
    questions[seat] = nil
    sessions[seat]?.isLocked = isLocked
    if isLocked == nil {
      retryLater(because: "logind does not say whether \(seat) is locked")
    } else {
      backoff.reset()
      lastTrouble = nil
    }
    if outdated.remove(seat) != nil { ask(about: seat) }
  }

  private func retryLater(because trouble: String) {
    warnOnce(trouble)
    retry = loop.after(backoff.next()) { [unowned self] in readSeats() }
  }

  private func warnOnce(_ trouble: String) {
    if trouble != lastTrouble { warn("\(trouble); for now only root and allowed users get presses") }
    lastTrouble = trouble
  }
}
