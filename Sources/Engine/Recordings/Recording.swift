import PeekPopDetection
import PeekPopText

/// One recorder's output.
protocol RecordingFormat: AnyObject {
  var descriptions: [DeviceDescription] { get }
  var hasIDs: Bool { get }
  var hasEvents: Bool { get }
  /// Adds the events that are at hand, which may be none. False at the end.
  func read(into timeline: inout Timeline) throws(Fault) -> Bool
}

/// One pass through evemu files, `libinput record` files and evtest logs, as they were saved or pasted.
package final class Recording {
  static let maximumDevices = 64
  static let secondLog =
    "a second device description begins here; several logs are read only from a file of up to 1 MiB"

  package let source: RecordingSource
  /// Its touch devices. There is at least one.
  package private(set) var devices: [TouchHardware] = []
  /// What is missing, and may change the result.
  package private(set) var warnings: [Fault] = []
  private var finder: LogFinder
  /// The log whose events are still to be read.
  private var format: (any RecordingFormat)?
  private var timeline = Timeline()
  /// Held back until the events before it have been handed out.
  private var fault: Fault?

  package convenience init(path: String) throws(Fault) { try self.init(RecordingSource(path: path)) }

  /// All devices must be known before the first event. So a small file, which may hold one log below another, is read
  /// whole, and anything else only down to its first event.
  package init(_ source: RecordingSource) throws(Fault) {
    self.source = source
    finder = LogFinder(LineReader(source))
    var refusal: Fault?
    while fault == nil, let (log, place) = try finder.next() {
      let found = log.descriptions.compactMap(TouchHardware.init)
      if let cause = Self.missingRange(in: log.descriptions) {
        if log.hasEvents { throw Fault(cause, at: place) }
        refusal = Fault(cause, at: place)
        continue
      }
      if found.isEmpty {
        let names = log.descriptions.map(\.name.quoted).joined(separator: ", ")
        let cause = "no touchpad, touchscreen or pen is described here\(names.isEmpty ? "" : ", only \(names)")"
        refusal = refusal ?? Fault(cause, at: place)
        if log.hasEvents && !source.isSmall { break }
        continue
      }
      try add(found, of: log, at: place)
      guard log.hasEvents else { continue }
      guard source.isSmall else {
        format = log
        break
      }
      do { while try log.read(into: &timeline) {} } catch { fault = error }
    }
    if devices.isEmpty { throw refusal ?? finder.whyNothingWasFound }
  }

  /// The next events in order of time, or nil at the end. On a pipe it waits only when none is at hand.
  package func nextBatch() throws(Fault) -> [RecordedEvent]? {
    defer { timeline.events.removeAll(keepingCapacity: true) }
    while timeline.events.isEmpty {
      if let fault { throw fault }
      guard let format else { return nil }
      do { if try !format.read(into: &timeline) { try finish() } } catch { fault = error }
    }
    return timeline.events
  }

  private func add(_ found: [TouchHardware], of log: any RecordingFormat, at place: Place) throws(Fault) {
    timeline.devices = devices.count..<devices.count + found.count
    devices += found
    guard devices.count <= Self.maximumDevices else {
      throw Fault("more than the limit of \(Self.maximumDevices) devices", at: place)
    }
    guard !log.hasIDs else { return }
    let cause = "the line with the device's vendor and product is missing, so it may not get its own levels"
    warnings.append(Fault(cause, at: place))
  }

  private func finish() throws(Fault) {
    format = nil
    guard let (_, place) = try finder.next() else { return }
    throw Fault(Self.secondLog, at: place)
  }

  private static func missingRange(in descriptions: [DeviceDescription]) -> String? {
    for description in descriptions {
      guard let code = description.codes[Evdev.absolute]?.subtracting(description.axes.keys).min() else { continue }
      let axis = "\(code) (0x\(code.zeroPadded(to: 2, radix: 16)))"
      return "the description of \(description.name.quoted) gives no range for its axis \(axis)"
    }
    return nil
  }
}
