import PeekPopConfiguration
import PeekPopDetection
import PeekPopProtocol
import PeekPopSystem
import PeekPopText

/// The main thread's record of the devices that the input thread reads, with their settings.
final class DeviceList {
  struct Entry {
    let number: Int
    /// Nil for a recording.
    let node: String?
    var resolution: Resolution
    /// What the input thread has learnt of the device. Reading it does not wake that thread.
    let observations: Observations

    var id: String { Channel.deviceID(number) }
    var seat: String { resolution.hardware.description.seat }
    fileprivate var title: String { "\(resolution.hardware.description.name.printable) (\(node ?? "recording"))" }
  }

  private(set) var entries: [Entry] = []
  /// What the haptics service says about the pads. Nil while it is not connected.
  var actuators: [Actuator]?
  var nodesChanged: () -> Void = {}

  private var configuration: Configuration
  private var lastNumber = 0
  private let log: Log

  init(configuration: Configuration, log: Log) {
    self.configuration = configuration
    self.log = log
  }

  /// The pads that tick, by channel number.
  var pads: [Int: Ticker.Pad] { entries.reduce(into: [:]) { $0[$1.number] = pad(of: $1) } }

  func add(_ hardware: TouchHardware, node: String?) -> Channel {
    lastNumber += 1
    let resolution = resolve(hardware)
    let channel = Channel(
      number: lastNumber, hardware: hardware, settings: resolution.settings, isRecording: node == nil)
    let entry = Entry(
      number: lastNumber, node: node, resolution: resolution, observations: channel.pipeline.observations)
    entries.append(entry)
    log(.info, "reading \(entry.title). \(report(on: entry).explanation)")
    nodesChanged()
    channel.ticker.pad = pad(of: entry)
    return channel
  }

  func remove(_ number: Int) {
    guard let index = entries.firstIndex(where: { $0.number == number }) else { return }
    log(.info, "\(entries.remove(at: index).title) is gone")
    nodesChanged()
  }

  /// Returns the new settings by channel number.
  func reconfigure(_ configuration: Configuration) -> [Int: Settings] {
    self.configuration = configuration
    for index in entries.indices { entries[index].resolution = resolve(entries[index].resolution.hardware) }
    return Dictionary(uniqueKeysWithValues: entries.map { ($0.number, $0.resolution.settings) })
  }

  func report(on entry: Entry) -> DeviceReport {
    var report = entry.resolution.report(id: entry.id, node: entry.node, observed: entry.observations.latest)
    if entry.node != nil {
      report.whyNoTicks = whyNoTicks(on: entry)
      report.device.ticks = report.whyNoTicks == nil
    }
    return report
  }

  /// Nil if the device ticks.
  func whyNoTicks(on entry: Entry) -> String? {
    guard let node = entry.node else { return "it is a recording" }
    guard entry.resolution.settings.haptics != .off else { return "it is set to 'haptics = off'" }
    guard let actuators else {
      return "the haptics service is not running; it starts when a Magic Trackpad 2 or USB-C is there"
    }
    guard let actuator = actuators.first(where: { $0.node == node }) else { return "not a pad that peekpop can tick" }
    return actuator.obstacle
  }

  private func pad(of entry: Entry) -> Ticker.Pad? {
    guard whyNoTicks(on: entry) == nil, let node = entry.node,
      let strength = PulseStrength(rawValue: entry.resolution.settings.haptics.rawValue)
    else { return nil }
    return Ticker.Pad(node: node, strength: strength)
  }

  private func resolve(_ hardware: TouchHardware) -> Resolution {
    let resolution = Resolution(for: hardware, in: configuration)
    if !resolution.warnings.isEmpty { log(.warning, "\(Faults(resolution.warnings))") }
    return resolution
  }
}
