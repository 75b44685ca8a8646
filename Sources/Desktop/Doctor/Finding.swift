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
  /// Whether it only puts into words that there is no daemon or device, or what a device's report says. The settings
  /// app shows that in its own way.
  package private(set) var isAboutDevices = false

  package init(_ severity: Severity, _ text: String, remedy: String? = nil, mend: Mend? = nil) {
    self.severity = severity
    self.text = text
    self.remedy = remedy
    self.mend = mend
  }

  var aboutDevices: Finding {
    var finding = self
    finding.isAboutDevices = true
    return finding
  }
}
