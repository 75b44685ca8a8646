import PeekPopConfiguration
import PeekPopDetection
import PeekPopProtocol
import PeekPopText

/// Turns events into lines for people.
package struct Transcript {
  package private(set) var devices: [String: Device] = [:]
  private var start: Microseconds = 0

  package init() {}

  /// Nil for progress and force events, which are too many to read.
  package mutating func line(for event: Event) -> String? {
    let earlier = event.info.flatMap { devices[$0.id] }
    if let info = event.info { devices[info.id] = info }
    let device = event.device.flatMap { devices[$0] }
    var details: [String?] = []
    switch event.type {
    case .ready:
      start = event.time
      return nil
    case .progress, .force:
      return nil
    case .deviceAdded:
      if let device, let levels = device.levels, let old = earlier?.levels, old != levels {
        let values = [("begin", levels.begin), ("peek", levels.peek), ("pop", levels.pop)]
        return line(
          "levels  " + values.map { "\($0) \(device.text(force: $1))" }.joined(separator: "  "), at: event.time)
      }
      details = [device.map { "\($0.name.quoted), a \($0.kind.rawValue) that senses \($0.sensing.words)" }]
    case .deviceRemoved:
      devices[event.device ?? ""] = nil
      details = [device?.name.quoted]
    case .begin, .claimed, .peek, .pop:
      details = [
        event.press.map { "press \($0)" }, event.force.flatMap { device?.text(force: $0) }.map { "force " + $0 },
      ]
    case .end:
      let travel = event.pan.map { "panned \($0.dx.fixed(1)), \($0.dy.fixed(1)) mm" }
      details = [event.press.map { "press \($0)" }, event.reason?.rawValue ?? "cancelled", travel]
    }
    return line(
      event.type.rawValue.padded(to: 7) + " " + details.compactMap { $0 }.joined(separator: "  "), at: event.time)
  }

  /// The text after the seconds since the `ready` event.
  package func line(_ text: String, at time: Microseconds) -> String {
    let seconds = (Double(time - start) / 1e6).fixed(3)
    return String(repeating: " ", count: max(8 - seconds.count, 0)) + seconds + "  " + text
  }
}

extension Sensing {
  package var words: String {
    switch self {
    case .force: "force"
    case .area: "contact area"
    case .nothing: "no pressure"
    }
  }
}

extension Device {
  /// The force at the end of a bar or the top of a plot. Many pads use a sliver of their range, and some go beyond it.
  var fullScale: Double {
    guard let pop = levels?.pop, pop > 1 || pop < 0.6 || unitsPerGram != nil else { return 1 }
    return pop > 1 ? pop / 0.9 : min(pop / 0.9, 1)
  }
}
