import Glibc
import PeekPopDetection
import PeekPopDevices
import PeekPopProtocol
import PeekPopSystem
import PeekPopText

/// Opens touch devices as they come, for the input thread to read.
final class Hotplug {
  struct Unusable: Error, CustomStringConvertible {
    let description: String
  }

  private struct Opened {
    let channel: Int
    let description: DeviceDescription
  }

  /// Both by sysfs path.
  private(set) var unreadable: [String: UnreadableDevice] = [:]
  private var opened: [String: Opened] = [:]

  private let loop: EventLoop
  private let input: InputThread
  private let devices: DeviceList
  private let log: Log
  private let onOpen: () -> Void
  private let namedNodes: [TouchNode]
  private let udev: Udev?
  private var watch: EventLoop.Registration?
  private var retry: EventLoop.Registration?

  /// Follows udev, unless nodes are named. A named node that cannot be read is an error.
  init(
    named paths: [String], in loop: EventLoop, input: InputThread, devices: DeviceList, log: Log,
    onOpen: @escaping () -> Void
  ) throws {
    self.onOpen = onOpen
    self.loop = loop
    self.input = input
    self.devices = devices
    self.log = log
    namedNodes = paths.map { TouchNode(path: Files.resolved($0) ?? $0) }
    udev = paths.isEmpty ? try Udev() : nil
    for node in namedNodes { try open(node) }
    guard let udev else { return }
    watch = try loop.watch(udev.startMonitor()) { [unowned self] _ in
      switch udev.nextChange() {
      case .present(let node): tryToOpen(node)
      case .absent(let sysfsPath): close(sysfsPath)
      case .overflow: rescan()
      case nil: break
      }
    }
    rescan()
  }

  func rescan() {
    do {
      let nodes = try udev?.nodes() ?? namedNodes
      for known in Set(opened.keys).union(unreadable.keys).subtracting(nodes.map(\.sysfsPath)) { close(known) }
      for node in nodes where opened[node.sysfsPath] == nil { tryToOpen(node) }
    } catch {
      log(.warning, "\(error)")
      rescanSoon()
    }
  }

  /// The input thread has stopped reading this channel.
  func forget(channel: Int) { opened = opened.filter { $0.value.channel != channel } }

  private func tryToOpen(_ node: TouchNode) {
    do { try open(node) } catch {
      let code = (error as? SystemError)?.code
      if code == EMFILE || code == ENFILE || code == ENOMEM { rescanSoon() }
      // A device that has gone again is not worth a word.
      guard opened[node.sysfsPath] == nil, Files.exists(node.sysfsPath) else { return }
      let cause = node.isAlsoKeyboard && code == EACCES ? "; it is also a keyboard, and those stay closed" : ""
      let report = UnreadableDevice(node: node.path, name: node.name, explanation: "\(error)\(cause)")
      if unreadable.updateValue(report, forKey: node.sysfsPath) != report {
        log(.warning, "\(node.name.printable): \(report.explanation)")
      }
    }
  }

  /// Also for a device that is open already, since udev may have changed its ranges, seat or matrix.
  private func open(_ node: TouchNode) throws {
    let device = try EvdevDevice(node: node.path)
    var description = device.description
    description.seat = node.seat
    description.calibration = node.calibration
    description.isInternal = node.isInternal
    // If the device has gone since udev spoke, the node is some other device's by now.
    guard Files.exists(node.sysfsPath), opened[node.sysfsPath]?.description != description else { return }
    close(node.sysfsPath)
    guard let hardware = TouchHardware(description) else {
      throw Unusable(description: "\(node.path) is no touchpad, touchscreen or pen")
    }
    let channel = devices.add(hardware, node: node.path)
    opened[node.sysfsPath] = Opened(channel: channel.number, description: description)
    let source = LiveDevice(device, channel: channel)
    input.perform { $0.add(source) }
    onOpen()
  }

  private func close(_ sysfsPath: String) {
    unreadable[sysfsPath] = nil
    guard let channel = opened.removeValue(forKey: sysfsPath)?.channel else { return }
    input.perform { $0.removeSource(ofChannel: channel) }
    devices.remove(channel)
  }

  private func rescanSoon() { retry = loop.after(1_000_000) { [unowned self] in rescan() } }
}
