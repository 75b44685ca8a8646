import Glibc
import PeekPopConfiguration
import PeekPopProtocol
import PeekPopSystem
import PeekPopText

/// The main thread: it starts everything, and has whatever may wait for a disk, a bus or a log.
package final class Daemon {
  package enum Input {
    /// No nodes means those that udev finds.
    case devices(nodes: [String])
    case replay(path: String, loops: Bool)
  }

  private let source: ConfigurationSource
  private let log = Log(program: "peekpopd")
  private let systemd = ServiceManager()
  private let loop: EventLoop
  private let input: InputThread
  private let roster: DeviceRoster
  private let replay: ReplayFeed?
  private var policy = AccessPolicy(ownUser: geteuid())
  private var hotplug: Hotplug?
  private var server: Server?

  /// Serves until SIGTERM or SIGINT.
  package static func run(configuration source: ConfigurationSource, input: Input, socketPath: String) throws {
    let configuration = try source.load()
    var nodes = [String]()
    var replay = ReplayFeed?.none
    switch input {
    case .devices(let named): nodes = named
    case .replay(let path, let loops): replay = try ReplayFeed(path: path, loops: loops)
    }
    signal(SIGPIPE, SIG_IGN)
    let signals = try SignalQueue([SIGHUP, SIGINT, SIGTERM])
    let socket = try ListeningSocket(path: socketPath)
    defer { socket.remove() }
    try Daemon(configuration, from: source, replay: replay).serve(on: socket, nodes: nodes, signals: signals)
  }

  private init(_ configuration: Configuration, from source: ConfigurationSource, replay: ReplayFeed?) throws {
    self.source = source
    self.replay = replay
    loop = try EventLoop()
    for warning in policy.adopt(configuration) { log(.warning, "\(warning)") }
    roster = DeviceRoster(configuration: configuration, log: log)
    input = try InputThread(policy: policy)
    if let refusal = input.refusal { log(.warning, "\(refusal); events may be late while the machine is busy") }
  }

  private func serve(on socket: ListeningSocket, nodes: [String], signals: SignalQueue) throws {
    if let replay {
      let player = Replay(replay, channels: replay.devices.map { roster.add($0, node: nil) })
      replay.start()
      input.perform { $0.add(player) }
    } else {
      hotplug = try Hotplug(named: nodes, in: loop, input: input, roster: roster, log: log)
    }
    let seats = SeatMonitor(in: loop) { [unowned self] sessions in
      policy.sessions = sessions
      input.perform { [policy] in $0.switchboard.enforce(policy) }
    }
    server = try Server(on: socket.descriptor, in: loop, input: input, log: log) {
      [unowned self] call, peer throws(VarlinkError) in try respond(to: call, from: peer)
    }
    let watches = [
      try loop.watch(input.retiredBell.descriptor.raw) { [unowned self] _ in closeRetired() },
      try loop.watch(signals.descriptor.raw) { [unowned self] _ in
        guard let number = signals.next() else { return }
        if number == SIGHUP { try? reload() } else { loop.stop() }
      },
    ]
    systemd.feedWatchdog(in: loop) { [input] in input.perform { _ in } }
    systemd.report(.ready)
    log(.info, "listening on \(socket.name)")
    withExtendedLifetime((seats, watches)) { loop.run() }
    systemd.report(.stopping)
    input.perform { $0.stop() }
  }

  private func respond(to call: Call, from peer: Peer) throws(VarlinkError) -> Connection.Response {
    switch call {
    case .answered(let parameters):
      return .reply(parameters)
    case .subscribe(let force):
      guard !force || policy.offersForce else { throw .notAllowed("the force stream is switched off (force-stream)") }
      return .subscribe(force: force)
    case .listDevices:
      return .reply(["devices": survey().devices.map(\.device)])
    case .describeDevices:
      return .reply(survey().json)
    case .getStatus:
      return .reply(status(for: peer))
    case .claim(let press):
      guard input.perform({ $0.switchboard.claim(press: press, for: peer) }) else { throw .noSuchPress(press) }
      return .reply([:])
    case .reload:
      guard policy.isAdministrator(peer) else { throw .notAllowed("only root and the daemon's user may reload") }
      do { try reload() } catch { throw .invalidConfiguration("\(error)") }
      return .reply([:])
    }
  }

  private func survey() -> DeviceSurvey {
    closeRetired()
    let unreadable = hotplug?.unreadable.values.sorted { $0.node < $1.node } ?? []
    return DeviceSurvey(devices: roster.entries.map(\.report), unreadable: unreadable)
  }

  private func status(for peer: Peer) -> JSONValue {
    let seats = roster.entries.map(\.resolution.hardware.description.seat)
    let refusals = (seats.isEmpty ? ["seat0"] : seats).map { policy.refusal(of: peer, on: $0) }
    let refusal = refusals.contains(nil) ? nil : refusals[0]
    return [
      "version": peekpopVersion, "realtime": input.isRealtime,
      "subscribers": input.perform { $0.switchboard.subscribers.count }, "receiving": refusal == nil,
      "explanation": refusal,
    ]
  }

  private func reload() throws(Faults) {
    systemd.report(.reloading)
    defer { systemd.report(.ready) }
    let configuration: Configuration
    do { configuration = try source.load() } catch {
      log(.error, "\(error)\nthe configuration was not reloaded; the old settings stay")
      throw error
    }
    for warning in policy.adopt(configuration) { log(.warning, "\(warning)") }
    input.perform { [policy, settings = roster.reconfigure(configuration)] in
      $0.switchboard.reconfigure(settings)
      $0.switchboard.enforce(policy)
    }
    hotplug?.rescan()
    log(.info, "reloaded the configuration")
  }

  private func closeRetired() {
    input.retiredBell.reset()
    let retired = input.perform { $0.takeRetired() }
    for subscriber in retired.subscribers { server?.close(subscriber) }
    for source in retired.sources {
      if let fault = replay?.fault { log(.error, "\(fault)") }
      source.descriptor.close()
      for channel in source.channels {
        hotplug?.forget(channel: channel.number)
        roster.remove(channel.number)
      }
    }
  }
}
