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
  private let daemon: Subscription
  private var players: [NodeIdentity: Player] = [:]
  private var playersByEventNode: [String: Player] = [:]
  private var reported: [Actuator] = []

  init() throws(SystemError) { daemon = try Subscription(to: .ticks([])) }

  /// Runs until a signal ends the process. There is nothing to clean up, since a pad keeps no state of ours.
  func run() throws(SystemError) {
    let loop = try EventLoop()
    let udev = try HidrawMonitor()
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
    let actuators = Pad.all().map { Actuator(node: $0.eventNode, obstacle: attach($0, reusing: earlier)) }
    for actuator in actuators where !reported.contains(actuator) {
      log(.info, actuator.node + (actuator.obstacle.map { " cannot tick: \($0)" } ?? " can tick"))
    }
    reported = actuators
    daemon.topic = .ticks(actuators)
  }

  /// Gives the pad a player, or returns why it cannot have one.
  private func attach(_ pad: Pad, reusing earlier: [NodeIdentity: Player]) -> String? {
    guard let node = pad.hidrawNode else { return "the kernel has no hidraw node for its actuator" }
    do throws(SystemError) {
      var status = stat()
      try systemCall("find \(node)") { stat(node, &status) }
      let identity = NodeIdentity(path: node, inode: status.st_ino)
      let player =
        if let open = players[identity] ?? earlier[identity] { open } else {
          try Player(hidrawNode: node, kind: pad.kind, log: log)
        }
      players[identity] = player
      playersByEventNode[pad.eventNode] = player
      return nil
    } catch {
      return "the haptics service \(error)"
    }
  }
}
