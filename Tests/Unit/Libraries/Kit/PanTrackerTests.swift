import Testing

@testable import PeekPopKit

struct PanTrackerTests {
  /// From running Behance's PeekPan in a view 400 wide, but for its ninth item in row 3 and its NaN in row 4.
  /// Each entry is `x: index, percentage`, and the first begins the pan.
  static let reference: [(PreviewPan.Mode, String)] = [
    (.scrub(0..<5), "160: 0, 0; 199: 0, .195; 200: 1, .2; 260: 2, .5; 359: 4, .995; 360: 4, 1; 400: 4, 1"),
    (.scrub(0..<5), "320: 0, 0; 340: 2, .5; 120: 0, 0; 240: 2, .5; 320: 4, .8333"),
    (.scrub(0..<20), "40: 0, 0; 200: 4, .5; 359: 7, .9969; 360: 7, 1"),
    (.scrub(0..<5), "390: 0, 0; 200: 0, 0; 280: 2, .5"),
    (
      .neighbours(0..<20, from: 10),
      "200: 10, .5; 220: 10, .5625; 221: 11, .5656; 260: 12, .6875; 180: 10, .4375; 179: 9, .4344; 40: 6, 0; 360: 14, 1"
    ),
    (
      .neighbours(0..<5, from: 2),
      "200: 2, .5; 232: 2, .6; 233: 3, .6031; 296: 4, .8; 167: 1, .3969; 40: 0, 0; 360: 4, 1"
    ),
    (
      .neighbours(0..<20, from: 18),
      "100: 18, .5; 121: 19, .675; 160: 19, 1; 200: 19, 1; 180: 19, .875; 160: 18, .75; 139: 18, .6188"
    ),
    (
      .neighbours(0..<20, from: 18),
      "100: 18, .5; 200: 19, 1; 260: 19, 1; 240: 19, .9091; 220: 18, .8182; 200: 18, .7273; 160: 17, .5455"
    ),
    (.neighbours(0..<20, from: 0), "200: 0, .1111; 179: 0, 0; 140: 0, 0; 160: 0, .0909; 161: 0, .0955; 201: 1, .2773"),
    (.neighbours(0..<1, from: 0), "200: 0, .5; 300: 0, .8125"),
  ]

  private func check(_ pan: PreviewPan, _ gesture: String, sourceLocation: SourceLocation = #_sourceLocation) throws {
    let entries = try gesture.split(separator: ";").map { entry in
      try entry.split { ":, ".contains($0) }.map { try #require(Double($0)) }
    }
    var tracker = PanTracker(pan, viewWidth: 400, x: entries[0][0])
    for (number, entry) in entries.enumerated() {
      if number > 0 { tracker.move(to: entry[0]) }
      #expect(tracker.position.index == Int(entry[1]), "at \(entry[0])", sourceLocation: sourceLocation)
      #expect(abs(tracker.position.percentage - entry[2]) < 0.0001, "at \(entry[0])", sourceLocation: sourceLocation)
    }
  }

  @Test(arguments: reference)
  func givesTheReferenceValues(mode: PreviewPan.Mode, gesture: String) throws { try check(PreviewPan(mode), gesture) }

  @Test func aValueRunsFromMarginToMargin() throws {
    try check(PreviewPan(.value), "120: 0, .25; 0: 0, 0; 200: 0, .5; 400: 0, 1")
  }

  @Test func aCustomMarginAppliesToTheFirstWindow() throws {
    var pan = PreviewPan(.value)
    pan.margin = 100
    try check(pan, "150: 0, .25; 300: 0, 1; 100: 0, 0")
  }

  @Test func aPinnedEndDoesNotFollowTheFinger() throws {
    var scrub = PreviewPan(.scrub(0..<5))
    scrub.pinsStart = true
    try check(scrub, "160: 0, 0; 60: 0, 0; 160: 0, 0; 260: 2, .5")
    var neighbours = PreviewPan(.neighbours(0..<20, from: 18))
    neighbours.pinsEnd = true
    try check(neighbours, "100: 18, .5; 300: 19, 1; 130: 15, .75")
  }

  @Test func theSubrangeAndTheLowestIndexAreTheApps() throws {
    var pan = PreviewPan(.scrub(100..<120))
    pan.subrangeSize = 16
    try check(pan, "40: 100, 0; 200: 108, .5; 360: 115, 1")
  }

  @Test(arguments: [0, -5, 30, 400, Double.nan, .infinity], [0..<0, 3..<4, 0..<9, Int.min..<Int.max])
  func nonsenseStaysInRange(width: Double, range: Range<Int>) {
    for mode in [PreviewPan.Mode.scrub(range), .neighbours(range, from: .max), .neighbours(range, from: .min)] {
      var pan = PreviewPan(mode)
      pan.subrangeSize = width == 400 ? .max : -1
      var tracker = PanTracker(pan, viewWidth: width, x: .nan)
      for x in [-.infinity, 17, .nan, 1e300, 200, .infinity] {
        tracker.move(to: x)
        if x == 17 { tracker.step(by: 1) }
        #expect(range.contains(tracker.position.index) || range.isEmpty && tracker.position.index == range.lowerBound)
        #expect((0...1).contains(tracker.position.percentage))
      }
    }
  }
}
