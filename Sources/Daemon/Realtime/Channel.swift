import PeekPopDetection
import PeekPopProtocol

/// One device on the input thread: its pipeline, who listens to it, and how it ticks. The main thread makes it.
final class Channel {
  struct Listener {
    let subscriber: Subscriber
    var filter: DeliveryFilter
  }

  let number: Int
  let pipeline: Pipeline
  let seat: String
  var listeners: [Listener] = []
  var ticker = Ticker()
  /// A recording has no pad, so clients are not told whether it ticks.
  private let isRecording: Bool

  init(number: Int, hardware: TouchHardware, settings: Settings, isRecording: Bool) {
    self.number = number
    self.isRecording = isRecording
    pipeline = Pipeline(id: Self.deviceID(number), hardware: hardware, settings: settings)
    seat = hardware.description.seat
    listeners.reserveCapacity(ConnectionQuota.limitInAll)
  }

  static func deviceID(_ number: Int) -> String { "d\(number)" }

  /// The device as subscribers are told of it.
  var device: Device {
    var device = pipeline.device
    device.ticks = isRecording ? nil : ticker.pad != nil
    return device
  }

  func filter(for subscriber: Subscriber, under policy: AccessPolicy) -> DeliveryFilter {
    let isAllowed = policy.allows(subscriber.peer, on: seat)
    let wantsForce = subscriber.topic == .pressesAndForce
    return DeliveryFilter(getsPresses: isAllowed, getsForce: isAllowed && wantsForce && policy.offersForce)
  }

  func listenersChanged() { pipeline.reportsForce = listeners.contains { $0.filter.getsForce } }
}
