import PeekPopConfiguration
import PeekPopDetection
import PeekPopProtocol
import PeekPopRecordings
import PeekPopSettingsModel
import PeekPopText
import Testing

/// The last outcome, once the real detector has judged the gestures.
private func outcome(
  of script: String, settings: String = "", hasForceStream: Bool = true, speed: Int64 = 1, hasButton: Bool = true
) throws -> PressTrial.Outcome? {
  let hardware = try #require(TouchHardware(SimulatedFinger.device))
  let configuration = try Configuration([INIFile(Array("[defaults]\n\(settings)".utf8), file: "f")])
  let resolution = Resolution(for: hardware, in: configuration)
  let pipeline = Pipeline(id: "d1", hardware: hardware, settings: resolution.settings)
  pipeline.reportsForce = hasForceStream
  var finger = SimulatedFinger()
  var outbox = Outbox()
  for gesture in try Gesture.list(in: script, at: Place(file: "script")) {
    for var event in finger.events(for: gesture) where hasButton || event.code != Evdev.Key.left {
      event.time /= speed
      pipeline.process(event, to: &outbox)
    }
  }
  var trial = PressTrial(on: resolution.report(id: "d1", node: nil))
  for event in outbox.events { trial.add(event) }
  return trial.outcome
}

@Test(arguments: [
  ("force 0.1; pan 20 0; release", "", nil), ("force 0.35", "", nil), ("peek", "", PressTrial.Outcome.peeked),
  ("pop; release", "", .popped), ("force 0.35; release", "", .tooLight),
  ("pop; release; begin; release", "", .tooLight),
  ("force 0.35; pan 10 0; peek; release", "", .moved), ("begin; pan 10 0; peek; release", "", .moved),
  ("peek; release", "enabled = no", .cannotPeek), ("force 0.35; release", "hold = 2s", .letGoEarly),
  ("peek; release", "sensing = area\nrise = 0.9", .noRise), ("peek; release", "sensitivity = firm", .tooLight),
])
func aTrialSaysWhatBecameOfAPress(script: String, settings: String, expected: PressTrial.Outcome?) throws {
  #expect(try outcome(of: script, settings: settings) == expected)
}

@Test func aHardClickWasTooQuick() throws { #expect(try outcome(of: "pop; release", speed: 6) == .tooQuick) }

@Test func aFirmFingerNeedsTheClick() throws { #expect(try outcome(of: "peek; release", hasButton: false) == .noClick) }

@Test func withoutTheForceStreamPressesAreStillExplained() throws {
  #expect(try outcome(of: "begin; release", hasForceStream: false) == .tooLight)
  #expect(try outcome(of: "begin; pan 10 0; release", hasForceStream: false) == .moved)
}

@Test func theDemoShowsAClickADragAPeekAndAPop() throws {
  let demo = try #require(Demo())
  var trial = PressTrial(on: demo.report)
  var outcomes: [PressTrial.Outcome?] = []
  for event in demo.events {
    trial.add(event)
    if outcomes.last != trial.outcome { outcomes.append(trial.outcome) }
  }
  #expect(outcomes.compactMap { $0 } == [.tooLight, .moved, .peeked, .peeked, .popped])
}
