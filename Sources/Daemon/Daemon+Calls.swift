import PeekPopProtocol
import PeekPopSystem
import PeekPopText

/// The answers to clients' calls.
extension Daemon: ServerDelegate {
  func respond(to call: Call, from peer: Peer) throws(VarlinkError) -> Connection.Response {
    switch call {
    case .answered(let parameters):
      return .reply(parameters)
    case .subscribe(let force):
      guard !force || policy.offersForce else { throw .notAllowed("the force stream is switched off (force-stream)") }
      return .stream(force ? .pressesAndForce : .presses)
    case .serveTicks(let actuators):
      guard policy.mayServeTicks(peer) else { throw .notAllowed("only the haptics service may serve ticks") }
      return .stream(.ticks) { [haptics] in haptics.add($0, actuators: actuators) }
    case .listDevices:
      return .reply(["devices": survey().devices.map(\.device)])
    case .describeDevices:
      return .reply(survey().json)
    case .getStatus:
      return .reply(status(for: peer).json)
    case .claim(let press, let silent):
      guard refusal(of: peer) == nil, input.perform({ $0.table.claim(press: press, silent: silent, for: peer) })
      else { throw .noSuchPress(press) }
      return .reply([:])
    case .playDuringPress(let pulse, let press):
      try play(pulse, during: press, for: peer)
      return .reply([:])
    case .playOnDevice(let pulse, let device):
      try play(pulse, on: device, for: peer)
      return .reply([:])
    case .setOwnSettings(let offer):
      return .reply(try take(offer, from: peer.user).json)
    case .forgetHand(let device):
      try forgetHand(on: device, for: peer)
      return .reply([:])
    case .reload:
      guard policy.isAdministrator(peer) else { throw .notAllowed("only root and the daemon's user may reload") }
      return .later { [self] answer in
        reload { faults in answer(faults.map { .failure(.invalidConfiguration("\($0)")) } ?? .success([:])) }
      }
    }
  }

  func subscriberClosed(_ subscriber: Subscriber) { if subscriber.topic == .ticks { haptics.remove(subscriber) } }

  private func survey() -> DeviceSurvey {
    // A client that has just been told of a removal must not find the device here.
    closeReleased()
    let unreadable = hotplug?.unreadable.values.sorted { $0.node < $1.node } ?? []
    return DeviceSurvey(devices: devices.entries.map(devices.report), unreadable: unreadable)
  }

  private func status(for peer: Peer) -> DaemonStatus {
    DaemonStatus(
      version: peekpopVersion, isRealtime: input.isRealtime, subscribers: server?.subscriberCount ?? 0,
      refusal: refusal(of: peer))
  }

  /// Why the peer gets the presses of no device. Whoever has none to ask about cannot wake the input thread with a call.
  private func refusal(of peer: Peer) -> String? {
    let seats = devices.entries.map(\.seat)
    let refusals = (seats.isEmpty ? ["seat0"] : seats).map { policy.refusal(of: peer, on: $0) }
    return refusals.contains(nil) ? nil : refusals[0]
  }

  private func play(_ pulse: Pulse, during press: Int, for peer: Peer) throws(VarlinkError) {
    guard refusal(of: peer) == nil, let channel = input.perform({ $0.table.play(pulse, during: press, for: peer) }),
      let entry = devices.entries.first(where: { $0.number == channel })
    else { throw .noSuchPress(press) }
    try checkThatItTicks(entry)
  }

  private func play(_ pulse: Pulse, on device: String, for peer: Peer) throws(VarlinkError) {
    guard let entry = devices.entries.first(where: { $0.id.hasSameBytes(as: device) }) else {
      throw .invalidParameter("device")
    }
    if let refusal = policy.refusal(of: peer, on: entry.seat) { throw .notAllowed(refusal) }
    try checkThatItTicks(entry)
    input.perform { [channel = entry.number] in $0.table.play(pulse, onChannel: channel) }
  }

  private func checkThatItTicks(_ entry: DeviceList.Entry) throws(VarlinkError) {
    if let reason = devices.whyNoTicks(on: entry) { throw .cannotTick(reason) }
    guard policy.isInUse(entry.seat) else { throw .cannotTick("\(entry.seat) has no active, unlocked user") }
  }
}
