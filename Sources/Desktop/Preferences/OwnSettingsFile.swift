import PeekPopClient
import PeekPopConfiguration
import PeekPopProtocol
import PeekPopSystem
import PeekPopText

/// The user's `peekpop.conf`. The daemon opens no home folder, so the user's programs hand the file over.
package struct OwnSettingsFile: Sendable {
  /// Whether it exists or not. Nil without a home.
  package static var path: String? { configurationHome().map { $0 + "/peekpop/peekpop.conf" } }

  private let editor: INIEditor

  /// A missing file is an empty one.
  package init() throws(Faults) {
    guard let path = Self.path else {
      let cause = "there is no place for it, as neither XDG_CONFIG_HOME nor HOME is set"
      throw Faults([Fault(cause, at: Place(file: "peekpop.conf"))])
    }
    editor = INIEditor(Files.isPresent(path) ? try ConfigurationFile.bytes(of: path) : [], file: path)
  }

  package var path: String { editor.file }

  package func settings() throws(Faults) -> OwnSettings { try OwnSettings(editor.parsed) }

  /// Changes the file, unless the daemon would refuse the result, and puts it in force.
  ///
  /// - Returns: Nil if no daemon runs.
  package func save(_ edit: (inout INIEditor) -> Void) throws -> OwnSettingsReceipt? {
    var changed = editor
    edit(&changed)
    let new: OwnSettings
    do { new = try OwnSettings(changed.parsed) } catch {
      // A fault that was there before is reported with the line that it still has.
      _ = try settings()
      throw error
    }
    let daemon = try? DaemonConnection()
    _ = try daemon?.hand(over: new.offer(isDryRun: true))
    try Files.save(changed.bytes, asUserFile: path)
    return try daemon?.hand(over: new.offer())
  }
}

extension OwnSettings {
  package func offer(isDryRun: Bool = false) -> OwnSettingsOffer {
    OwnSettingsOffer(file: file, text: text, isDryRun: isDryRun)
  }
}
