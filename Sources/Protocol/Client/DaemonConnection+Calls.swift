import PeekPopProtocol

/// The daemon's methods. Each waits for its reply, so a program with an event loop wants a `Subscription`.
extension DaemonConnection {
  package func status() throws(ClientError) -> DaemonStatus { DaemonStatus(json: try call("GetStatus")) }

  /// Every device with its settings, and those that the daemon cannot read.
  package func devices() throws(ClientError) -> DeviceSurvey { DeviceSurvey(json: try call("DescribeDevices")) }

  /// Returns once the configuration is in force.
  package func reload() throws(ClientError) { _ = try call("Reload") }

  package func hand(over offer: OwnSettingsOffer) throws(ClientError) -> OwnSettingsReceipt {
    OwnSettingsReceipt(json: try call("SetOwnSettings", offer.json))
  }

  package func claim(press: Int) throws(ClientError) { _ = try call("Claim", ["press": press]) }

  package func forgetHand(on id: String) throws(ClientError) { _ = try call("ForgetHand", ["device": id]) }

  /// Has a device tick outside any press.
  package func play(_ pulse: Pulse, device id: String) throws(ClientError) {
    _ = try call("PlayPulse", ["pulse": pulse.rawValue, "device": id])
  }
}

extension ClientError {
  /// The daemon is running, but has no connection to spare.
  package var isTooManyConnections: Bool { isRefusal("TooManyConnections") }
  package var isNotAllowed: Bool { isRefusal("NotAllowed") }

  /// The faults that the daemon has found in some settings, one to a line.
  package var faults: String? {
    guard isRefusal("InvalidConfiguration"), case .refused(_, let parameters) = self else { return nil }
    return parameters["explanation"].string
  }

  private func isRefusal(_ error: String) -> Bool {
    if case .refused(let name, _) = self { name == "io.peekpop.Daemon." + error } else { false }
  }
}
