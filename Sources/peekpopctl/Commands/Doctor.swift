import PeekPopCommandLine
import PeekPopDoctor
import PeekPopText

extension Command {
  static let doctor = Command(
    "doctor", summary: "Find out why peek does not work, and name the command that mends it",
    options: [.init("config", value: "FILE", help: "Check this file in place of the installed configuration")]
  ) { arguments in
    let findings = diagnose(arguments.value("config").map { ConfigurationCheck(of: [$0]) } ?? .installed)
    for finding in findings {
      try output(finding.severity.rawValue.padded(to: 9) + finding.text.printable)
      if let remedy = finding.remedy { try output("         -> " + remedy.printable) }
    }
    if findings.contains(where: { $0.severity == .problem }) { throw Failure() }
  }
}
