import PeekPopSystem

/// The arithmetic of one pan: from the finger's x to an index and a percentage.
package struct PanTracker {
  package private(set) var position: PreviewPan.Position
  private let pan: PreviewPan
  private let indices: ClosedRange<Int>
  /// How many indices the window is divided into.
  private let steps: Double
  private let left: Double
  private let right: Double
  /// The window that the percentage runs over.
  private var start: Double
  private var end: Double
  /// The x at which a neighbour pan is on its first index.
  private var anchor: Double
  private let firstIndex: Int
  /// A finger at x is at `shift + direction * x` in the window.
  private var shift = 0.0
  private var direction = 1.0

  /// A pan for a real finger. It runs in the direction of reading, and has room wherever it starts.
  static func following(_ pan: PreviewPan, viewWidth: Double, x: Double, isRightToLeft: Bool) -> PanTracker {
    let start = PanTracker(pan, viewWidth: viewWidth, x: 0).roomyStart(near: isRightToLeft ? viewWidth - x : x)
    var tracker = PanTracker(pan, viewWidth: viewWidth, x: start)
    tracker.direction = isRightToLeft ? -1 : 1
    tracker.shift = start - tracker.direction * x
    return tracker
  }

  /// For a finger of which only the travel is known. It starts at `origin`, if there is room.
  package init(_ pan: PreviewPan, viewWidth: Double, origin: Double) {
    self = .following(pan, viewWidth: viewWidth, x: origin, isRightToLeft: false)
    shift += origin
  }

  init(_ pan: PreviewPan, viewWidth: Double, x: Double) {
    self.pan = pan
    let width = viewWidth.clamped(0, 1e9)
    left = pan.margin > 0 && pan.margin * 2 < width ? pan.margin : 0
    right = width - left
    anchor = x.clamped(left, right)
    start = left
    end = right
    let (range, wanted) =
      switch pan.mode {
      case .value: (0..<1, 0)
      case .scrub(let range): (range, range.lowerBound)
      case .neighbours(let range, let index): (range, index)
      }
    indices = range.lowerBound...(range.isEmpty ? range.lowerBound : range.upperBound - 1)
    firstIndex = min(max(wanted, indices.lowerBound), indices.upperBound)
    let before = Double(firstIndex) - Double(indices.lowerBound)
    let after = Double(indices.upperBound) - Double(firstIndex)
    steps = Double(pan.subrangeSize).clamped(1, before + after + 1)
    position = PreviewPan.Position(index: firstIndex, percentage: 0)

    if case .scrub = pan.mode { start = anchor }
    if case .neighbours = pan.mode {
      if before < steps { start = max(left, anchor - (before + 0.5) * neighbourStep) }
      if after < steps { end = min(right, anchor + (after + 0.5) * neighbourStep) }
    }
    move(to: anchor)
  }

  /// Such as "3 of 8". Nil where there is only one.
  package var whereabouts: String? {
    let (number, count) = (indices.distance(to: position.index), indices.distance(to: indices.upperBound))
    return count > 0 && count < .max ? localized("%s of %s", "\(number + 1)", "\(count + 1)") : nil
  }

  package mutating func move(to unclampedX: Double) {
    guard !unclampedX.isNaN else { return }
    let x = (shift + direction * unclampedX).clamped(left, right)
    var offset = 0.0
    if case .neighbours = pan.mode { offset = neighbourOffset(at: x) }
    if !pan.pinsStart { start = min(start, x) }
    if !pan.pinsEnd { end = max(end, x) }
    if case .scrub = pan.mode { offset = ((x - start) / max((end - start) / steps, 1)).clamped(0, steps - 1) }
    let percentage = end > start ? ((x - start) / (end - start)).clamped(0, 1) : 0
    position = PreviewPan.Position(index: index(Int(offset), from: firstIndex), percentage: percentage)
  }

  /// Moves by one index, or by a tenth of a value, as an arrow key does.
  package mutating func step(by direction: Int) {
    let next = index(direction, from: position.index)
    let low = Double(indices.lowerBound)
    let high = Double(indices.upperBound)
    let share = pan.mode == .value ? position.percentage + Double(direction) / 10 : (Double(next) - low) / (high - low)
    position = PreviewPan.Position(index: next, percentage: share.clamped(0, 1))
  }

  /// `x`, unless that is so near an edge that the indices on that side would be out of reach.
  private func roomyStart(near x: Double) -> Double {
    switch pan.mode {
    case .value:
      return x
    case .scrub:
      return right - x < (right - left) / 4 ? (left + right) / 2 : x
    case .neighbours:
      let before = Double(firstIndex) - Double(indices.lowerBound)
      let after = Double(indices.upperBound) - Double(firstIndex)
      guard before > 0 && x - left < neighbourStep || after > 0 && right - x < neighbourStep else { return x }
      return left + (steps / 2).clamped(steps - after - 0.5, before + 0.5) * neighbourStep
    }
  }

  private var neighbourStep: Double { (right - left) / steps }

  private mutating func neighbourOffset(at x: Double) -> Double {
    let distance = x - anchor
    guard abs(distance) > neighbourStep / 2 else { return 0 }
    let count = ((abs(distance) + neighbourStep / 2) / neighbourStep).clamped(0, 1e15).rounded(.down)
    let offset = distance < 0 ? -count : count
    // Past the last index the anchor follows the finger, so that turning back responds at once.
    if Double(firstIndex) + offset > Double(indices.upperBound) { anchor += x - end }
    if Double(firstIndex) + offset < Double(indices.lowerBound) { anchor += x - start }
    return offset
  }

  private func index(_ offset: Int, from base: Int) -> Int {
    let (sum, overflowed) = base.addingReportingOverflow(offset)
    return min(max(overflowed ? (offset < 0 ? .min : .max) : sum, indices.lowerBound), indices.upperBound)
  }
}

extension ClosedRange<Int> {
  /// From its start. Unlike `count`, it cannot overflow.
  fileprivate func distance(to index: Int) -> UInt { UInt(bitPattern: index &- lowerBound) }
}
