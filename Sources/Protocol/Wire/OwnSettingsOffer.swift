/// The parameters of `SetOwnSettings`.
package struct OwnSettingsOffer: Equatable, Sendable, JSONRepresentable {
  private static let longestPath = 4096

  package var file: String
  package var text: String
  package var isDryRun: Bool

  package init(file: String, text: String, isDryRun: Bool) {
    self.file = file
    self.text = text
    self.isDryRun = isDryRun
  }

  init(parameters: JSONValue) throws(VarlinkError) {
    file = try parameters.required("file") { $0.string.flatMap { $0.utf8.count <= Self.longestPath ? $0 : nil } }
    text = try parameters.required("text", \.string)
    isDryRun = try parameters.optional("dry_run", \.bool) ?? false
  }

  package var json: JSONValue { ["file": file, "text": text, "dry_run": isDryRun] }
}

/// The reply to `SetOwnSettings`.
package struct OwnSettingsReceipt: Equatable, Sendable, JSONRepresentable {
  /// Whether they differ from those that the daemon had.
  package var isNew: Bool
  /// Whether the caller's settings count now.
  package var isActive: Bool

  package init(isNew: Bool, isActive: Bool) {
    self.isNew = isNew
    self.isActive = isActive
  }

  package init(json: JSONValue) {
    self.init(isNew: json["changed"].bool ?? false, isActive: json["active"].bool ?? false)
  }

  package var json: JSONValue { ["changed": isNew, "active": isActive] }
}
