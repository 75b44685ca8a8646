import Glibc
import PeekPopDetection
import PeekPopProtocol
import PeekPopRecordings
import PeekPopSystem

/// Plays a recording in real time, from the first subscriber on. Each frame is stamped with the time it was due.
final class Replay: InputSource {
  /// A recording that starts this early keeps its silence. One that starts later is on some other clock.
  private static let longestLeadIn: Microseconds = 5_000_000
  private static let pauseBetweenRounds: Microseconds = 500_000

  let channels: [Channel]
  private let feed: ReplayFeed
  private var events = [RecordedEvent](repeating: ReplayFeed.endOfRound, count: ReplayFeed.eventsPerWrite)
  private var unplayed = 0..<0
  private var isStarved = false
  /// When the round starts. Nil until someone subscribes.
  private var start: Microseconds?
  /// From the recording's clock to ours. Nil until the round's first event.
  private var shift: Microseconds?
  private var lastDue: Microseconds = 0

  init(_ feed: ReplayFeed, channels: [Channel]) {
    self.feed = feed
    self.channels = channels
  }

  var descriptor: FileDescriptor { feed.pipe }
  var wantsInput: Bool { start != nil && unplayed.isEmpty }

  var wakeTime: Microseconds? {
    // While a file is being read, its next frame may still come before any deadline.
    guard !unplayed.isEmpty || feed.isLive else { return nil }
    var time = unplayed.first.flatMap { index in shift.map { events[index].event.time + $0 } }
    for channel in channels { time = earlier(time, channel.pipeline.deadline) }
    return time
  }

  func subscriberArrived(at now: Microseconds) {
    if start == nil {
      start = now
      lastDue = now
    }
  }

  func serve(at now: Microseconds, through broadcaster: Broadcaster) -> Microseconds? {
    guard start != nil else { return nil }
    play(until: now, through: broadcaster)
    if unplayed.isEmpty {
      guard refill(at: now) else {
        advance(through: lastDue, by: broadcaster)
        return lastDue
      }
      play(until: now, through: broadcaster)
      // After a single frame nothing else would find the pipe empty.
      if unplayed.isEmpty && !isStarved && feed.isLive {
        isStarved = !feed.pipe.wait(for: POLLIN, timeoutMilliseconds: 0)
      }
    }
    if !unplayed.isEmpty || isStarved && feed.isLive { advance(through: now, by: broadcaster) }
    return nil
  }

  private func play(until now: Microseconds, through broadcaster: Broadcaster) {
    while let index = unplayed.first {
      let device = events[index].device
      var event = events[index].event
      if channels.indices.contains(device) {
        event.time = dueTime(of: event)
        guard event.time <= now else { return }
        lastDue = event.time
        if channels.count > 1 { advance(through: event.time - 1, by: broadcaster) }
        broadcaster.feed(event, to: channels[device])
      } else {
        advance(through: lastDue, by: broadcaster)
        for channel in channels { broadcaster.update(channel) { $0.reset(.eventsLost, at: lastDue, to: &$1) } }
        lastDue += Self.pauseBetweenRounds
        start = lastDue
        shift = nil
      }
      unplayed.removeFirst()
    }
  }

  private func dueTime(of event: InputEvent) -> Microseconds {
    var shift = shift ?? (start ?? 0) - (event.time <= Self.longestLeadIn ? 0 : event.time)
    let silence = event.time + shift - lastDue
    if silence > Timeline.longestSilence { shift -= silence }
    self.shift = shift
    return event.time + shift
  }

  /// False at the end of the recording.
  private func refill(at now: Microseconds) -> Bool {
    switch events.withUnsafeMutableBytes(feed.pipe.read(into:)) {
    case .bytes(0), .failed:
      return false
    case .wouldBlock:
      isStarved = true
    case .bytes(let count):
      unplayed = 0..<count / MemoryLayout<RecordedEvent>.stride
      // What comes late through a pipe is played from now on, not all at once.
      if isStarved && feed.isLive {
        let lateness = max(now - dueTime(of: events[0].event), 0)
        shift = shift.map { $0 + lateness }
        lastDue = lastDue + lateness
      }
      isStarved = false
    }
    return true
  }

  private func advance(through time: Microseconds, by broadcaster: Broadcaster) {
    for channel in channels where channel.pipeline.deadline ?? .max <= time {
      broadcaster.update(channel) { $0.advance(through: time, to: &$1) }
    }
  }
}
