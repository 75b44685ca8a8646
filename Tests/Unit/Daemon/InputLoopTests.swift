import Glibc
import PeekPopDetection
import PeekPopProtocol
import PeekPopSystem
import Testing

@testable import PeekPopDaemon

/// A device whose events the test writes into a pipe.
private final class PipeSource: InputSource {
  let channels: [Channel]
  let descriptor: FileDescriptor
  let inlet: FileDescriptor
  let wantsInput = true
  var wakeTime: Microseconds?

  init() throws {
    let pipe = try FileDescriptor.pipe()
    channels = [try .pad()]
    descriptor = pipe.reading
    inlet = pipe.writing
    descriptor.setNonBlocking()
  }

  func write(_ events: [InputEvent]) { try? events.withUnsafeBytes { try inlet.writeAll($0, name: "the pipe") } }

  /// Ends when the pipe is closed or `wakeTime` has come.
  func serve(at now: Microseconds, through broadcaster: Broadcaster) -> Microseconds? {
    var event = InputEvent.report(at: 0)
    while true {
      switch withUnsafeMutableBytes(of: &event, descriptor.read(into:)) {
      case .bytes(0), .failed: return now
      case .bytes: broadcaster.feed(event, to: channels[0])
      case .wouldBlock: return wakeTime.flatMap { $0 <= now ? now : nil }
      }
    }
  }

  func subscriberArrived(at now: Microseconds) {}
}

/// The real thread, with the test as the main thread.
final class InputLoopTests {
  private let input: InputThread
  private let source: PipeSource
  private let client = TestClient(1, user: 1000)
  private var finger = Finger()

  init() throws {
    input = try InputThread(policy: .seat(of: 1000))
    source = try PipeSource()
    input.perform { [source, client] in
      $0.add(source)
      $0.add(client.subscriber)
    }
    #expect(try client.steps() == ["ready", "device_added"])
  }

  deinit { input.perform { $0.stop() } }

  private func released() throws -> InputLoop.Released {
    input.hasReleased.descriptor.wait(for: POLLIN, timeoutMilliseconds: 30_000)
    return try #require(input.takeReleased())
  }

  @Test func framesThatAreWaitingGoBeforeAJob() throws {
    source.write(finger.press(to: 190))
    input.perform { $0.table.enforce(.seat(of: 1001)) }
    #expect(try client.steps() == ["begin", "peek", "end:session_changed"])
  }

  @Test func aDeviceThatGoesEndsItsPressAndIsHandedBackOpen() throws {
    source.write(finger.press(to: 190))
    source.inlet.close()
    #expect(try released().sources.first === source)
    #expect(try client.steps() == ["begin", "peek", "end:device_removed", "device_removed"])
    #expect(fcntl(source.descriptor.raw, F_GETFD) >= 0 && input.takeReleased() == nil)
  }

  @Test func aSourceIsServedAtItsTimeWithoutInput() throws {
    input.perform { [source] _ in source.wakeTime = monotonicTime() + 1000 }
    #expect(try released().sources.count == 1)
  }

  @Test func aSubscriberThatHangsUpIsHandedBack() throws {
    client.socket.close()
    #expect(try released().subscribers.map(\.id) == [1])
    #expect(input.perform { $0.table.subscriber(1) == nil })
  }

  @Test func aBacklogIsSentOnceTheSubscriberReadsAgain() throws {
    let sent = input.perform { [client] loop in
      var count = 0
      while client.subscriber.state == .keepingUp {
        loop.broadcaster.send(Event(.ready, time: 0), to: client.subscriber)
        count += 1
      }
      return count
    }
    var received = 0
    while received < sent, client.socket.wait(for: POLLIN, timeoutMilliseconds: 30_000) {
      received += try client.messages().count
    }
    #expect(received == sent)
  }
}
