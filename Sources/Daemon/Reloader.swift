import Dispatch
import Glibc
import PeekPopConfiguration
import PeekPopSystem
import PeekPopText
import Synchronization

/// A configuration, with the accounts that it names.
struct LoadedConfiguration: Sendable {
  let configuration: Configuration
  let accounts: Accounts
  let warnings: Faults

  /// - Parameter withHaptics: False for a replay, which has no pad to tick and can spare the look-up.
  init(from source: ConfigurationSource, withHaptics: Bool) throws(Faults) {
    var found: [Fault] = []
    configuration = try source.load()
    accounts = Accounts(configuration, withHaptics: withHaptics, warnings: &found)
    warnings = Faults(found)
  }
}

/// Reads the configuration again on another thread, so that no slow disk, large file or directory server delays a lock.
final class Reloader {
  typealias Outcome = Result<LoadedConfiguration, Faults>

  /// Where the other thread leaves what it has read.
  private final class Mailbox: Sendable {
    let outcome = Mutex<Outcome?>(nil)
  }

  private let source: ConfigurationSource
  private let withHaptics: Bool
  private let apply: (Outcome) -> Void
  private let queue = DispatchQueue(label: "io.peekpop.reload")
  private let mailbox = Mailbox()
  private let hasRead: Doorbell
  private var watch: EventLoop.Registration?
  /// Those who wait for the reading that is under way.
  private var served: [(Faults?) -> Void] = []
  /// Those who asked after it began, and may have changed a file since. They share the next one.
  private var waiting: [(Faults?) -> Void] = []

  init(_ source: ConfigurationSource, withHaptics: Bool, in loop: EventLoop, apply: @escaping (Outcome) -> Void)
    throws(SystemError)
  {
    self.source = source
    self.withHaptics = withHaptics
    self.apply = apply
    hasRead = try Doorbell()
    watch = try loop.watch(hasRead.descriptor.raw) { [unowned self] _ in finish() }
  }

  /// Calls `done` from the loop, after `apply`.
  func reload(then done: @escaping (Faults?) -> Void = { _ in }) {
    waiting.append(done)
    startIfIdle()
  }

  private func startIfIdle() {
    guard served.isEmpty && !waiting.isEmpty else { return }
    swap(&served, &waiting)
    queue.async { [source, withHaptics, mailbox, hasRead] in
      let outcome = Outcome { () throws(Faults) in
        for path in try source.paths() { try refuseIfStream(path) }
        return try LoadedConfiguration(from: source, withHaptics: withHaptics)
      }
      mailbox.outcome.withLock { $0 = outcome }
      hasRead.ring()
    }
  }

  private func finish() {
    hasRead.reset()
    guard let outcome = mailbox.outcome.withLock({ $0.take() }) else { return }
    apply(outcome)
    for done in served {
      if case .failure(let faults) = outcome { done(faults) } else { done(nil) }
    }
    served = []
    startIfIdle()
  }
}

/// Standard input or a pipe is empty the second time, which would quietly undo every setting.
private func refuseIfStream(_ path: String) throws(Faults) {
  var status = stat()
  let kind = stat(path, &status) == 0 ? status.st_mode & S_IFMT : S_IFREG
  let isDevice = kind == S_IFCHR && Files.resolved(path) != "/dev/null"
  guard path == "-" || kind == S_IFIFO || isDevice else { return }
  throw Faults([Fault("standard input or a pipe cannot be read again; restart the daemon", at: Place(file: path))])
}
