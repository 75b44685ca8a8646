import PeekPopDetection
import PeekPopText

protocol RecordingFormat: AnyObject {
  var descriptions: [DeviceDescription] { get }
  /// Adds the events that are at hand, which may be none. False at the end.
  func read(into timeline: inout Timeline) throws(Fault) -> Bool
}

/// One pass through an evemu file, a `libinput record` file or an evtest log.
package final class Recording {
  private static let maximumLinesAbove = 10_000

  package let source: RecordingSource
  /// Its touch devices. There is at least one.
  package let devices: [TouchHardware]
  private let format: any RecordingFormat
  private var timeline: Timeline
  /// Held back until the events before it have been handed out.
  private var fault: Fault?

  package convenience init(path: String) throws(Fault) { try self.init(RecordingSource(path: path)) }

  package init(_ source: RecordingSource) throws(Fault) {
    let (format, place) = try Self.recognise(LineReader(source))
    for description in format.descriptions {
      guard let code = description.codes[Evdev.absolute]?.subtracting(description.axes.keys).min() else { continue }
      let axis = "\(code) (0x\(code.zeroPadded(to: 2, radix: 16)))"
      throw Fault("the description of \(description.name.quoted) gives no range for its axis \(axis)", at: place)
    }
    self.source = source
    self.format = format
    devices = format.descriptions.compactMap(TouchHardware.init)
    timeline = Timeline(deviceCount: devices.count)
    guard devices.isEmpty else { return }
    let names = format.descriptions.map(\.name.quoted).joined(separator: ", ")
    throw Fault("no touchpad, touchscreen or pen is described here\(names.isEmpty ? "" : ", only \(names)")", at: place)
  }

  /// The next events in order of time, or nil at the end. On a pipe it waits only when none is at hand.
  package func nextBatch() throws(Fault) -> [RecordedEvent]? {
    timeline.events.removeAll(keepingCapacity: true)
    while timeline.events.isEmpty {
      if let fault { throw fault }
      do { guard try format.read(into: &timeline) else { break } } catch { fault = error }
    }
    return timeline.events.isEmpty ? nil : timeline.events
  }

  /// Passes over whatever stands above the recording, such as the command that made it.
  private static func recognise(_ lines: LineReader) throws(Fault) -> (any RecordingFormat, Place) {
    var firstText: Place?
    while lines.number < maximumLinesAbove, let line = try lines.next() {
      let place = lines.place
      if EvemuSyntax.isEvent(line) || EvtestSyntax.isEvent(line) || LibinputReader.isEvent(line) {
        throw Fault(
          "events without a device description; keep the recorder's output whole, from its first line", at: place)
      }
      let reader: ((LineReader) throws(Fault) -> any RecordingFormat)? =
        if EvemuSyntax.beginsDescription(line) {
          LogReader<EvemuSyntax>.init
        } else if EvtestSyntax.beginsDescription(line) {
          LogReader<EvtestSyntax>.init
        } else if LibinputReader.beginsDescription(line) {
          LibinputReader.init
        } else {
          nil
        }
      if let reader {
        lines.putBack()
        return (try reader(lines), place)
      }
      if !line.isAtEnd { firstText = firstText ?? place }
    }
    guard let firstText else { throw Fault("the file is empty", at: Place(file: lines.source.name, line: 1)) }
    throw Fault(
      "no device description was found; expected the output of evemu-record, libinput record or evtest", at: firstText)
  }
}
