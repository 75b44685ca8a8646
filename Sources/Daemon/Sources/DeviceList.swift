import Glibc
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
    /// Whose hand it is learning.
    var hand: HandStore.Key?

    var id: String { Channel.deviceID(number) }
    var seat: String { resolution.hardware.description.seat }
    fileprivate var title: String { "\(resolution.hardware.description.name.printable) (\(node ?? "recording"))" }

    /// A force is a share of the range, so it is void when that changes.
    func handKey(of user: uid_t) -> HandStore.Key {
      let hardware = resolution.hardware
      let device = Device(id: id, hardware: hardware, settings: resolution.settings)
      return HandStore.Key(user: user, pad: "\(device.label)/\(Int(hardware.pressure?.span ?? 0))")
    }
  }

  private(set) var entries: [Entry] = []
  /// What the haptics service says about the pads. Nil while it is not connected.
  var actuators: [Actuator]?
  var nodesChanged: () -> Void = {}
  var ownSettings: (_ seat: String) -> OwnSettings? = { _ in nil }
  private(set) var configuration: Configuration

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
    logWarnings(about: hardware)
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

  func note(hand: HandStore.Key?, on number: Int) {
    if let index = entries.firstIndex(where: { $0.number == number }) { entries[index].hand = hand }
  }

  /// Returns the new settings by channel number.
  func reconfigure(_ configuration: Configuration) -> [Int: Settings] {
    self.configuration = configuration
    _ = resolveAgain()
    for entry in entries { logWarnings(about: entry.resolution.hardware) }
    return Dictionary(uniqueKeysWithValues: entries.map { ($0.number, $0.resolution.settings) })
  }

  /// Returns the settings that have changed, by channel number.
  func resolveAgain() -> [Int: Settings] {
    var changed: [Int: Settings] = [:]
    for (index, entry) in entries.enumerated() {
      let resolution = resolve(entry.resolution.hardware)
      if resolution.settings != entry.resolution.settings { changed[entry.number] = resolution.settings }
      entries[index].resolution = resolution
    }
    return changed
  }

  /// Throws what the devices that are here may not be set to.
  func check(_ own: OwnSettings) throws(Faults) {
    let refusals = entries.flatMap { Resolution(for: $0.resolution.hardware, in: configuration, own: own).refusals }
    if !refusals.isEmpty { throw Faults(refusals) }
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
    guard let actuator = actuators?.first(where: { $0.node == node }) else {
      let isServed = actuators != nil && !entry.resolution.hardware.description.takesHapticEffects
      return isServed
        ? "not a pad that peekpop can tick"
        : "the haptics service is not running; it starts when a pad that can tick is there"
    }
    return actuator.obstacle
  }

  private func pad(of entry: Entry) -> Ticker.Pad? {
    guard whyNoTicks(on: entry) == nil, let node = entry.node,
      let strength = PulseStrength(rawValue: entry.resolution.settings.haptics.rawValue)
    else { return nil }
    return Ticker.Pad(node: node, strength: strength)
  }

  private func resolve(_ hardware: TouchHardware) -> Resolution {
    Resolution(for: hardware, in: configuration, own: ownSettings(hardware.description.seat))
  }

  /// Of the system's files alone: what users write stays out of the journal.
  private func logWarnings(about hardware: TouchHardware) {
    let warnings = Resolution(for: hardware, in: configuration).warnings
    if !warnings.isEmpty { log(.warning, "\(Faults(warnings))") }
  }
}
