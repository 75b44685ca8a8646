/// One line of the doctor's report.
package struct Finding: Equatable, Sendable {
  package enum Severity: String, Sendable {
    case ok, note, problem
  }

  /// What the user can do about it with one click in the settings app.
  package enum Mend: Equatable, Sendable {
    case setUp, addForceClick, enableAccessibility, resumeAgent
    case edit(path: String)
  }

  package let severity: Severity
  package let text: String
  /// A command.
  package let remedy: String?
  package let mend: Mend?
  /// False for what the settings app shows in another way, such as a device's prospects, or in another banner.
  package private(set) var needsBanner = true

  package init(_ severity: Severity, _ text: String, remedy: String? = nil, mend: Mend? = nil) {
    self.severity = severity
    self.text = text
    self.remedy = remedy
    self.mend = mend
  }

  var withoutBanner: Finding {
    var finding = self
    finding.needsBanner = false
    return finding
  }
}
