import PeekPopConfiguration
import PeekPopDetection
import PeekPopProtocol
import PeekPopRecordings
import PeekPopText

/// Runs a recording through the detector on the recording's own clock, without waiting.
package final class Playback {
  package let resolutions: [Resolution]
  private let recording: Recording
  private let pipelines: [Pipeline]
  private var outbox = Outbox()

  package init(_ recording: Recording, configuration: Configuration, reportsForce: Bool = false) {
    self.recording = recording
    resolutions = recording.devices.map { Resolution(for: $0, in: configuration) }
    pipelines = resolutions.enumerated().map { index, resolution in
      let pipeline = Pipeline(id: "d\(index + 1)", hardware: resolution.hardware, settings: resolution.settings)
      pipeline.reportsForce = reportsForce
      return pipeline
    }
  }

  /// With what has been learnt of each device so far.
  package var reports: [DeviceReport] {
    zip(resolutions, pipelines).map { $0.report(id: $1.id, node: nil, observed: $1.observations.latest) }
  }

  /// False for a pipe.
  package var hasEnd: Bool { recording.source.canBeReread }

  /// - Parameters:
  ///   - afterFrame: Sees a device's pipeline after each of its frames, and after that frame's events.
  ///   - afterBatch: Called before the recording is read on, which on a pipe may take any time.
  ///   - receive: Gets what a subscriber would.
  package func run(
    afterFrame: ((Pipeline) throws -> Void)? = nil, afterBatch: () throws -> Void = {},
    receive: (Event) throws -> Void
  ) throws {
    var batch = try recording.nextBatch()
    var time = batch?.first?.event.time ?? 0
    try receive(Event(.ready, time: time))
    for pipeline in pipelines {
      try receive(Event(.deviceAdded, time: time, device: pipeline.id, info: pipeline.device))
    }
    while let events = batch {
      for recorded in events {
        time = recorded.event.time
        if pipelines.count > 1 && recorded.event.endsFrame { advanceAll(through: time - 1) }
        pipelines[recorded.device].process(recorded.event, to: &outbox)
        if !outbox.events.isEmpty { try emptyOutbox(into: receive) }
        if let afterFrame, recorded.event.endsFrame { try afterFrame(pipelines[recorded.device]) }
      }
      try afterBatch()
      batch = try recording.nextBatch()
    }
    advanceAll(through: time)
    for pipeline in pipelines {
      pipeline.reset(.deviceRemoved, at: time, to: &outbox)
      outbox.events.append(Event(.deviceRemoved, time: time, device: pipeline.id))
    }
    try emptyOutbox(into: receive)
  }

  private func advanceAll(through time: Microseconds) {
    for pipeline in pipelines { pipeline.advance(through: time, to: &outbox) }
  }

  private func emptyOutbox(into receive: (Event) throws -> Void) throws {
    for event in outbox.events { try receive(event) }
    outbox.events.removeAll(keepingCapacity: true)
  }
}
