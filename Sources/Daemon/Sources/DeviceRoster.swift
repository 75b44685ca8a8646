import PeekPopConfiguration
import PeekPopDetection
import PeekPopProtocol
import PeekPopSystem

/// The main thread's record of the devices that the input thread reads, with their settings.
final class DeviceRoster {
  struct Entry {
    let number: Int
    /// Nil for a recording.
    let node: String?
    var resolution: Resolution

    var report: DeviceReport { resolution.report(id: Channel.deviceID(number), node: node) }
  }

  private(set) var entries: [Entry] = []
  private var configuration: Configuration
  private var lastNumber = 0
  private let log: Log

  init(configuration: Configuration, log: Log) {
    self.configuration = configuration
    self.log = log
  }

  func add(_ hardware: TouchHardware, node: String?) -> Channel {
    lastNumber += 1
    let entry = Entry(number: lastNumber, node: node, resolution: resolve(hardware))
    entries.append(entry)
    log(.info, "reading \(Self.title(of: entry)). \(entry.report.explanation)")
    return Channel(number: entry.number, hardware: hardware, settings: entry.resolution.settings)
  }

  func remove(_ number: Int) {
    guard let index = entries.firstIndex(where: { $0.number == number }) else { return }
    log(.info, "\(Self.title(of: entries.remove(at: index))) is gone")
  }

  /// Returns the new settings by channel number.
  func reconfigure(_ configuration: Configuration) -> [Int: Settings] {
    self.configuration = configuration
    entries = entries.map { Entry(number: $0.number, node: $0.node, resolution: resolve($0.resolution.hardware)) }
    return Dictionary(uniqueKeysWithValues: entries.map { ($0.number, $0.resolution.settings) })
  }

  private func resolve(_ hardware: TouchHardware) -> Resolution {
    let resolution = Resolution(for: hardware, in: configuration)
    for warning in resolution.warnings { log(.warning, "\(warning)") }
    return resolution
  }

  private static func title(of entry: Entry) -> String {
    "\(entry.resolution.hardware.description.name.printable) (\(entry.node ?? "recording"))"
  }
}
