import PeekPopText

/// What a request asks of the daemon, with its parameters checked.
package enum Call: Equatable, Sendable {
  case subscribe(force: Bool)
  case listDevices
  case describeDevices
  case getStatus
  case claim(press: Int)
  case reload
  /// Introspection, whose answer does not depend on the daemon's state.
  case answered(JSONValue)

  package init(_ request: Request) throws(VarlinkError) {
    switch request.method {
    case "io.peekpop.Daemon.Subscribe":
      self = .subscribe(force: try request.parameters(named: "force").optional("force", \.bool) ?? false)
      guard request.wantsMore && !request.wantsNoReply else { throw .expectedMore }
    case "io.peekpop.Daemon.Claim":
      self = .claim(press: try request.parameters(named: "press").required("press", \.int))
    case "org.varlink.service.GetInterfaceDescription":
      let name = try request.parameters(named: "interface").required("interface", \.string)
      self = .answered(["description": try Interface.named(name).description])
    default:
      guard let call = Self.withoutParameters[request.method] else {
        _ = try Interface.named(
          String(request.method[..<(request.method.lastIndex(of: ".") ?? request.method.endIndex)]))
        throw .standard("MethodNotFound", ["method": request.method])
      }
      _ = try request.parameters()
      self = call
    }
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
    guard let found = all.first(where: { $0.name == name }) else {
      throw .standard("InterfaceNotFound", ["interface": name])
    }
    return found
  }
}
