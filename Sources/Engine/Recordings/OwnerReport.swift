import PeekPopDetection
import PeekPopProtocol
import PeekPopText

/// An evemu file whose comments say what its owner meant to do, and which shows nothing about who they are.
package struct OwnerReport {
  package enum Activity: String, Sendable {
    case clicks, drags
    case hardPresses = "hard-presses"
  }

  package struct Part: Sendable {
    package let activity: Activity
    package let time: Range<Microseconds>
    /// How many the owner meant.
    package let peeks: Int
  }

  package private(set) var parts: [Part] = []
  private var anonymizer: Anonymizer
  private var events: [InputEvent] = []

  package init(_ device: DeviceDescription) { anonymizer = Anonymizer(device) }

  /// Parts are added in the order in which they were recorded.
  package mutating func add(_ activity: Activity, peeks: Int, events recorded: [InputEvent]) {
    let start = parts.last?.time.upperBound ?? 0
    let end = max(start, (recorded.last?.time ?? 0) + 1)
    parts.append(Part(activity: activity, time: start..<end, peeks: peeks))
    for event in recorded { events += anonymizer.events(for: event) }
  }

  /// - Parameter kernel: Its version decides whether a pad's pressure has units.
  package func text(kernel: String) -> String {
    func seconds(_ time: Microseconds) -> String { (Double(time) / 1e6).fixed(6) }
    let labels = parts.map {
      "expect: \($0.activity.rawValue) from=\(seconds($0.time.lowerBound)) to=\(seconds($0.time.upperBound)) "
        + "peeks=\($0.peeks)"
    }
    // What follows the numbers may name a machine.
    let version = kernel.prefix { $0.isNumber || $0 == "." }
    let origin = "peekpopctl report \(peekpopVersion), on Linux \(version). Each touch is moved to start in the middle."
    return anonymizer.description.evemuText(comments: [origin] + labels) + events.map(\.evemuText).joined()
  }
}
