import PeekPopText

/// What a request asks of the daemon, with its parameters checked.
package enum Call: Equatable, Sendable {
  case subscribe(force: Bool)
  case listDevices
  case describeDevices
  case getStatus
  case claim(press: Int, silent: Bool)
  case serveTicks([Actuator])
  case playDuringPress(Pulse, press: Int)
  case playOnDevice(Pulse, device: String)
  case reload
  case forgetHand(device: String)
  case setOwnSettings(OwnSettingsOffer)
  /// Introspection, whose answer does not depend on the daemon's state.
  case answered(JSONValue)

  package init(_ request: Request) throws(VarlinkError) {
    // Every real method is ASCII, and only ASCII is quick to compare.
    guard request.method.utf8.allSatisfy({ $0 < 0x80 }) else { throw Self.unknown(request.method) }
    switch request.method {
    case "io.peekpop.Daemon.Subscribe":
      self = .subscribe(force: try request.parameters(named: "force").optional("force", \.bool) ?? false)
      guard request.wantsStream else { throw .expectedMore }
    case "io.peekpop.Daemon.Claim":
      let parameters = try request.parameters(named: "press", "silent")
      self = .claim(
        press: try parameters.required("press", \.int), silent: try parameters.optional("silent", \.bool) ?? false)
    case "io.peekpop.Daemon.ServeTicks":
      self = .serveTicks(try request.parameters(named: "actuators").required("actuators", Self.actuators))
      guard request.wantsStream else { throw .expectedMore }
    case "io.peekpop.Daemon.PlayPulse":
      self = try Self.play(request.parameters(named: "pulse", "press", "device"))
    case "io.peekpop.Daemon.SetOwnSettings":
      self = .setOwnSettings(try OwnSettingsOffer(parameters: request.parameters(named: "file", "text", "dry_run")))
    case "io.peekpop.Daemon.ForgetHand":
      self = .forgetHand(device: try request.parameters(named: "device").required("device", \.string))
    case "org.varlink.service.GetInterfaceDescription":
      let name = try request.parameters(named: "interface").required("interface", \.string)
      self = .answered(["description": try Interface.named(name).description])
    default:
      guard let call = Self.withoutParameters[request.method] else { throw Self.unknown(request.method) }
      _ = try request.parameters()
      self = call
    }
  }

  private static func play(_ parameters: JSONValue) throws(VarlinkError) -> Call {
    let pulse: Pulse = try parameters.required("pulse") { $0.named() }
    switch (try parameters.optional("press", \.int), try parameters.optional("device", \.string)) {
    case (let press?, nil): return .playDuringPress(pulse, press: press)
    case (nil, let device?): return .playOnDevice(pulse, device: device)
    case (nil, nil), (_?, _?): throw .invalidParameter("press")
    }
  }

  /// Nil unless each element is an actuator.
  private static func actuators(in list: JSONValue) -> [Actuator]? {
    let actuators = list.array?.compactMap(Actuator.init(json:))
    return actuators?.count == list.array?.count ? actuators : nil
  }

  private static func unknown(_ method: String) -> VarlinkError {
    let dot = method.utf8.lastIndex(of: UInt8(ascii: ".")) ?? method.endIndex
    do { _ = try Interface.named(String(decoding: method.utf8[..<dot], as: UTF8.self)) } catch { return error }
    return .standard("MethodNotFound", ["method": method])
  }

  private static let withoutParameters: [String: Call] = [
    "io.peekpop.Daemon.ListDevices": .listDevices,
    "io.peekpop.Daemon.DescribeDevices": .describeDevices,
    "io.peekpop.Daemon.GetStatus": .getStatus,
    "io.peekpop.Daemon.Reload": .reload,
    "org.varlink.service.GetInfo": .answered([
      "vendor": "peekpop", "product": "peekpopd", "version": peekpopVersion, "url": "man:peekpopd(8)",
      "interfaces": Interface.all.map(\.name),
    ]),
  ]
}

struct Interface {
  static let daemon = Interface(name: "io.peekpop.Daemon", text: PackageResources.io_peekpop_Daemon_varlink)
  static let service = Interface(name: "org.varlink.service", text: PackageResources.org_varlink_service_varlink)
  static let all = [service, daemon]

  let name: String
  let text: [UInt8]

  var description: String { String(decoding: text, as: UTF8.self) }

  static func named(_ name: String) throws(VarlinkError) -> Interface {
    guard let found = all.first(where: { $0.name.hasSameBytes(as: name) }) else {
      throw .standard("InterfaceNotFound", ["interface": name])
    }
    return found
  }
}
