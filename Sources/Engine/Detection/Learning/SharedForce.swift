import PeekPopProtocol

/// Some pads weigh the whole surface, and report that for each contact. This finds out, and gives it to the one that
/// presses.
struct SharedForce: Sendable {
  /// Two fingers' own forces do not change to the very same value this often in a row.
  private static let fewestChanges = 5
  /// The fingers of a right click land together, or side by side. A thumb that rests does neither.
  private static let leastDelay: Microseconds = 200_000
  private static let leastDistance = 25.0

  private var changes = 0
  private var lastLoad = 0.0

  var isShared: Bool { changes >= Self.fewestChanges }

  /// Takes a frame with several contacts.
  mutating func apportion(in frame: inout Frame) {
    let load = frame.contacts[0].load
    guard frame.contacts.allSatisfy({ $0.load == load }) else {
      // A contact may land without a force.
      if frame.contacts.allSatisfy({ $0.load > 0 && $0.landedAt < frame.time }) { changes = 0 }
      return
    }
    if load != lastLoad && !isShared { changes += 1 }
    lastLoad = load
    guard isShared, frame.fingers == 2, let first = frame.contacts.firstIndex(where: { !$0.isPalm }),
      let second = frame.contacts.lastIndex(where: { !$0.isPalm }), first != second
    else { return }
    let (one, other) = (frame.contacts[first], frame.contacts[second])
    guard abs(one.landedAt - other.landedAt) >= Self.leastDelay,
      max(one.landedAt, other.landedAt) <= frame.click?.time ?? .max,
      (one.positionAtClick - other.positionAtClick).length >= Self.leastDistance
        || frame.click == nil && (one.position - other.position).length >= Self.leastDistance
    else { return }
    // The thumb is the one nearer to the user.
    frame.contacts[one.positionAtClick.y > other.positionAtClick.y ? first : second].load = 0
  }
}
