import Glibc
import PeekPopConfiguration
import PeekPopProtocol
import PeekPopSystem
import PeekPopText

/// The main thread. It starts everything, follows logind, udev and signals, and answers calls.
package final class Daemon {
  package enum Input {
    /// No nodes means those that udev finds.
    case devices(nodes: [String])
    case replay(path: String, loops: Bool)
  }

  let input: InputThread
  let devices: DeviceList
  let haptics: HapticsLink
  let hands: HandStore
  private(set) var policy = AccessPolicy(ownUser: geteuid())
  var ownSettings = OwnSettingsTable()
  private(set) var hotplug: Hotplug?
  private(set) var server: Server?

  private let log = Log(program: "peekpopd")
  private let systemd = ServiceManager()
  private let loop: EventLoop
  private let replay: ReplayFeed?
  private var reloader: Reloader?

  /// Serves until SIGTERM or SIGINT.
  package static func run(configuration source: ConfigurationSource, input: Input, socketPath: String) throws {
    let isLive = if case .devices = input { true } else { false }
    let loaded = try LoadedConfiguration(from: source, withHaptics: isLive)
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
    try Daemon(loaded, from: source, replay: replay).serve(on: socket, nodes: nodes, signals: signals)
  }

  private init(_ loaded: LoadedConfiguration, from source: ConfigurationSource, replay: ReplayFeed?) throws {
    self.replay = replay
    loop = try EventLoop()
    devices = DeviceList(configuration: loaded.configuration, log: log)
    hands = HandStore(folder: environment("STATE_DIRECTORY"), log: log)
    input = try InputThread(policy: policy)
    haptics = HapticsLink(input: input, devices: devices)
    reloader = try Reloader(source, withHaptics: replay == nil, in: loop) { [unowned self] in finishReload($0) }
    devices.ownSettings = { [unowned self] in ownSettings(on: $0) }
    adopt(loaded)
    if let refusal = input.refusal { log(.warning, "\(refusal); events may be late while the machine is busy") }
  }

  /// Calls `done` once the configuration is in force, or with its faults.
  func reload(then done: @escaping (Faults?) -> Void = { _ in }) {
    systemd.report(.reloading)
    reloader?.reload(then: done)
  }

  /// Closes the devices and subscribers that the input thread has let go of, if there are any.
  func closeReleased() {
    guard let released = input.takeReleased() else { return }
    for subscriber in released.subscribers { server?.close(subscriber) }
    for source in released.sources {
      if let fault = replay?.fault { log(.error, "\(fault)") }
      source.descriptor.close()
      for channel in source.channels {
        hotplug?.forget(channel: channel.number)
        devices.remove(channel.number)
      }
    }
  }

  private func serve(on socket: ListeningSocket, nodes: [String], signals: SignalQueue) throws {
    if let replay {
      let player = Replay(replay, channels: replay.devices.map { devices.add($0, node: nil) })
      replay.start()
      input.perform { $0.add(player) }
      assignHands()
    } else {
      hotplug = try Hotplug(named: nodes, in: loop, input: input, devices: devices, log: log) { [unowned self] in
        assignHands()
      }
    }
    let warn = { [log] (text: String) in log(.warning, text) }
    let seats = SeatMonitor(of: Logind(in: loop), in: loop, warn: warn) { [unowned self] in
      policy.sessions = $0
      input.perform { [policy] in $0.table.enforce(policy) }
      applyOwnSettings()
      assignHands()
    }
    server = try Server(on: socket.descriptor, in: loop, input: input, log: log, delegate: self)
    let watches = [
      try loop.watch(input.hasReleased.descriptor.raw) { [unowned self] _ in closeReleased() },
      try loop.watch(input.hasLearnt.descriptor.raw) { [unowned self] _ in
        input.hasLearnt.reset()
        keepHands()
      },
      try loop.watch(signals.descriptor.raw) { [unowned self] _ in
        while let number = signals.next() {
          if number == SIGHUP { reload() } else { loop.stop() }
        }
      },
    ]
    systemd.feedWatchdog(in: loop) { [input] in input.perform { _ in } }
    systemd.report(.ready)
    log(.info, "listening on \(socket.name)")
    withExtendedLifetime((seats, watches)) { loop.run() }
    systemd.report(.stopping)
    input.perform { $0.stop() }
    keepHands()
  }

  private func finishReload(_ outcome: Reloader.Outcome) {
    switch outcome {
    case .success(let loaded):
      adopt(loaded)
      hotplug?.rescan()
      log(.info, "reloaded the configuration")
    case .failure(let faults):
      log(.error, "\(faults)\nthe configuration was not reloaded; the old settings stay")
    }
    systemd.report(.ready)
  }

  private func adopt(_ loaded: LoadedConfiguration) {
    if !loaded.warnings.all.isEmpty { log(.warning, "\(loaded.warnings)") }
    policy.accounts = loaded.accounts
    policy.offersForce = loaded.configuration.forceStream
    let settings = devices.reconfigure(loaded.configuration)
    input.perform { [policy, pads = devices.pads] in
      $0.table.reconfigure(pads: pads, settings: settings)
      return $0.table.enforce(policy)
    }
  }
}
