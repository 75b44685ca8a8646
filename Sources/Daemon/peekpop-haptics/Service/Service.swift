import Glibc
import PeekPopClient
import PeekPopHaptics
import PeekPopProtocol
import PeekPopSystem

/// Plays the ticks that the daemon orders, and tells it which pads can tick. Who may cause a tick is the daemon's job.
final class Service {
  /// A node's name is used again after a replug, but its inode number is not.
  private struct NodeIdentity: Hashable {
    let path: String
    let inode: ino_t
  }

  private let log = Log(program: "peekpop-haptics")
  private let playsEffects: Bool
  private let daemon: Subscription
  private var players: [NodeIdentity: Player] = [:]
  private var playersByEventNode: [String: Player] = [:]
  private var reported: [Actuator] = []

  /// The two kinds of pad need different rights, so each has a process of its own.
  init(playsEffects: Bool) throws(SystemError) {
    self.playsEffects = playsEffects
    daemon = try Subscription(to: .ticks([]))
  }

  /// Runs until a signal ends the process. There is nothing to clean up, since a pad keeps no state of ours.
  func run() throws(SystemError) {
    let loop = try EventLoop()
    let udev = try NodeMonitor(subsystem: playsEffects ? "input" : "hidraw")
    let registrations = [
      try loop.watch(daemon.descriptor.raw) { [self] _ in readDaemon() },
      try loop.watch(udev.descriptor) { [self] _ in
        udev.drain()
        findPads()
      },
    ]
    findPads()
    withExtendedLifetime(registrations) { loop.run() }
  }

  private func readDaemon() {
    while let update = daemon.next() {
      switch update {
      case .tick(let tick): playersByEventNode[tick.node]?.play(tick)
      case .nodes: findPads()
      case .disconnected(let error): log(.info, "waiting for the daemon: \(error)")
      case .event, .forceRefused: break
      }
    }
  }

  private func findPads() {
    let earlier = players
    players = [:]
    playersByEventNode = [:]
    let actuators =
      playsEffects
      ? EffectPad.eventNodes().map { node in
        attach(node, at: node, reusing: earlier) { () throws(SystemError) in try EffectMotor(node: node) }
      }
      : Pad.all().map { pad in
        guard let node = pad.hidrawNode else {
          return Actuator(node: pad.eventNode, obstacle: "the kernel has no hidraw node for its actuator")
        }
        return attach(pad.eventNode, at: node, reusing: earlier) { () throws(SystemError) in
          try ReportMotor(node: node, kind: pad.kind)
        }
      }
    for actuator in actuators where !reported.contains(actuator) {
      log(.info, actuator.node + (actuator.obstacle.map { " cannot tick: \($0)" } ?? " can tick"))
    }
    reported = actuators
    daemon.topic = .ticks(actuators)
  }

  /// Gives a pad a player on `node`, or says why it cannot have one.
  private func attach(
    _ eventNode: String, at node: String, reusing earlier: [NodeIdentity: Player],
    motor: () throws(SystemError) -> (any Motor)?
  ) -> Actuator {
    do throws(SystemError) {
      var status = stat()
      try systemCall("find \(node)") { stat(node, &status) }
      let identity = NodeIdentity(path: node, inode: status.st_ino)
      var player = players[identity] ?? earlier[identity]
      if player == nil, let motor = try motor() { player = try Player(motor, log: log) }
      players[identity] = player
      playersByEventNode[eventNode] = player
      return Actuator(
        node: eventNode, obstacle: player == nil ? "it has no waveform that leaves its own click on" : nil)
    } catch {
      return Actuator(node: eventNode, obstacle: "the haptics service \(error)")
    }
  }
}
