import PeekPopDetection
import PeekPopProtocol

/// One device on the input thread: its pipeline, and who listens to it.
final class Channel {
  struct Listener {
    let subscriber: Subscriber
    var reception: Reception
  }

  let number: Int
  let pipeline: Pipeline
  var listeners: [Listener] = []

  init(number: Int, hardware: TouchHardware, settings: Settings) {
    self.number = number
    pipeline = Pipeline(id: Self.deviceID(number), hardware: hardware, settings: settings)
  }

  static func deviceID(_ number: Int) -> String { "d\(number)" }

  var seat: String { pipeline.hardware.description.seat }

  func announcement(at time: Microseconds) -> Event {
    Event(.deviceAdded, time: time, device: pipeline.id, info: pipeline.device)
  }

  func reception(for subscriber: Subscriber, under policy: AccessPolicy) -> Reception {
    let isAllowed = policy.allows(subscriber.peer, on: seat)
    return Reception(getsPresses: isAllowed, getsForce: isAllowed && subscriber.wantsForce && policy.offersForce)
  }

  func listenersChanged() { pipeline.reportsForce = listeners.contains { $0.reception.getsForce } }
}
