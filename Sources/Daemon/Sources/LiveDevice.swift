import PeekPopDetection
import PeekPopDevices
import PeekPopProtocol
import PeekPopSystem

/// An event node as a source. It also notices what the kernel does not report: a grab, and why keys were released.
final class LiveDevice: InputSource {
  /// Another program's grab is silent, and so is a steady finger. After this long the kernel is asked which it is.
  private static let longestSilence: Microseconds = 500_000
  /// An unplugged device is gone this soon after the kernel has released its keys. A suspended one stays.
  private static let unpluggingTime: Microseconds = 100_000

  let channels: [Channel]
  private let device: EvdevDevice
  private let channel: Channel
  private var lastHeard: Microseconds = 0
  /// When to look whether the device has gone silent. Frames do not push it back, as each would have to set the timer.
  private var silenceCheck: Microseconds?
  /// The end of a frame in which the kernel released the keys, held back until it is known why.
  private var heldRelease: InputEvent?

  init(_ device: EvdevDevice, channel: Channel) {
    self.device = device
    self.channel = channel
    channels = [channel]
    var unheard = Outbox()
    device.snapshot(at: monotonicTime()) { channel.pipeline.process($0, to: &unheard) }
    channel.pipeline.ignorePresentContacts()
  }

  var descriptor: FileDescriptor { device.descriptor }
  var wantsInput: Bool { true }
  var wakeTime: Microseconds? {
    heldRelease.map { $0.time + Self.unpluggingTime } ?? earlier(channel.pipeline.deadline, silenceCheck)
  }

  func serve(at now: Microseconds, through broadcaster: Broadcaster) -> Microseconds? {
    // Locals, so that no event pays for retaining them.
    let channel = channel
    let pipeline = channel.pipeline
    var isPresent = device.read { event in
      lastHeard = now
      if let held = heldRelease {
        heldRelease = nil
        broadcaster.feed(held, to: channel)
      }
      if event.endsFrame && pipeline.isReleaseByKernel(event) {
        heldRelease = event
      } else {
        broadcaster.feed(event, to: channel)
      }
    }
    if isPresent, let held = heldRelease {
      guard now >= held.time + Self.unpluggingTime else { return nil }
      heldRelease = nil
      broadcaster.feed(held, to: channel)
    }
    if isPresent, let check = silenceCheck, check <= now {
      if now - lastHeard >= Self.longestSilence {
        isPresent = device.checkSilence { broadcaster.feed($0, to: channel) }
        lastHeard = now
      }
      silenceCheck = nil
    }
    guard isPresent else { return now }
    if let deadline = channel.pipeline.deadline, deadline <= now {
      broadcaster.update(channel) { $0.advance(through: now, to: &$1) }
    }
    silenceCheck = channel.pipeline.isTouched ? silenceCheck ?? lastHeard + Self.longestSilence : nil
    return nil
  }

  func subscriberArrived(at now: Microseconds) {}
}
