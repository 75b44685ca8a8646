import PeekPopConfiguration
import PeekPopDetection
import PeekPopProtocol
import PeekPopRecordings

/// A simulated finger, judged by the real detector: a click, a heavy drag, a peek, and a peek with a pop.
package struct Demo {
  private static let pause = Gesture.wait(seconds: 2.5)
  private static let gestures: [Gesture] = [
    .wait(seconds: 0.5), .press(force: 0.35), .release, pause,
    .press(force: 0.35), .pan(dx: 15, dy: 0), .press(force: 0.8), .pan(dx: 25, dy: 0), .release, pause,
    .press(force: 0.76), .wait(seconds: 1.5), .release, pause,
    .press(force: 0.76), .wait(seconds: 1), .press(force: 1), .wait(seconds: 1), .release,
  ]

  package let report: DeviceReport
  /// On a clock that starts at zero.
  package let events: [Event]

  package init?() {
    guard let hardware = TouchHardware(SimulatedFinger.device) else { return nil }
    let resolution = Resolution(for: hardware, in: Configuration())
    let pipeline = Pipeline(id: "demo", hardware: hardware, settings: resolution.settings)
    pipeline.reportsForce = true
    var finger = SimulatedFinger()
    var outbox = Outbox()
    for gesture in Self.gestures {
      for event in finger.events(for: gesture) { pipeline.process(event, to: &outbox) }
    }
    report = resolution.report(id: pipeline.id, node: nil)
    events = outbox.events
  }
}
