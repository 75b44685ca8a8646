import PeekPopConfiguration
import PeekPopDetection
import PeekPopProtocol

/// What one person did on one device in each step of a calibration, kept so that any settings can be tried on it.
package struct Practice {
  package enum Step: String, CaseIterable, Sendable {
    case ordinary, firm, hard
  }

  package let hardware: TouchHardware
  private var takes: [(step: Step, events: [InputEvent])] = []

  package init(on hardware: TouchHardware) { self.hardware = hardware }

  package mutating func add(_ events: [InputEvent], to step: Step) { takes.append((step, events)) }

  /// What the detector makes of it all under some settings.
  struct Replay {
    var attempts: [Step: [Attempt]] = [:]
    var peeks: [Step: Int] = [:]
    var pops: [Step: Int] = [:]
    var observed = Observed()
  }

  func replay(with settings: Settings) -> Replay {
    var replay = Replay()
    let pipeline = Pipeline(id: "d1", hardware: hardware, settings: settings)
    pipeline.reportsForce = true
    var outbox = Outbox()
    var end: Microseconds = 0
    for (step, events) in takes {
      // Each take has a clock of its own. They share the pipeline, for what it learns of the pad's click.
      let shift = end + 10_000_000 - (events.first?.time ?? 0)
      var meter = AttemptMeter(for: hardware, settings: settings)
      for var event in events {
        event.time += shift
        end = event.time
        pipeline.process(event, to: &outbox)
      }
      pipeline.advance(through: end, to: &outbox)
      pipeline.reset(.deviceRemoved, at: end, to: &outbox)
      for event in outbox.events { meter.add(event) }
      replay.attempts[step, default: []] += meter.attempts
      replay.peeks[step, default: 0] += outbox.events.count { $0.type == .peek }
      replay.pops[step, default: 0] += outbox.events.count { $0.type == .pop }
      outbox.events.removeAll()
    }
    replay.observed = pipeline.observations.latest
    return replay
  }
}
