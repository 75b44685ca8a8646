import PeekPopClient
import PeekPopConfiguration
import PeekPopProtocol
import PeekPopSystem
import PeekPopText

/// The user's `peekpop.conf`. The daemon opens no home folder, so the user's programs hand the file over.
package struct OwnSettingsFile: Sendable {
  /// Whether it exists or not. Nil without a home.
  package static var path: String? { try? BaseFolder.configuration.home() + "/peekpop/peekpop.conf" }

  private let file: UserFile
  private let editor: INIEditor

  /// A missing file is an empty one.
  package init() throws(Faults) {
    guard let path = Self.path else {
      let cause = "there is no place for it, as neither XDG_CONFIG_HOME nor HOME is set"
      throw Faults([Fault(cause, at: Place(file: "peekpop.conf"))])
    }
    file = try UserFile(path)
    editor = INIEditor(file.bytes ?? [], file: path)
  }

  package var path: String { editor.file }

  package func settings() throws(Faults) -> OwnSettings { try OwnSettings(editor.parsed) }

  /// Changes the file, unless the daemon would refuse the result, and puts it in force.
  /// If someone saves it while the daemon is being asked, the change is made to what they have saved.
  ///
  /// - Returns: Nil if no daemon runs.
  package static func save(_ edit: (inout INIEditor) -> Void) throws -> OwnSettingsReceipt? {
    try UserFile.editing { try OwnSettingsFile().save(edit) }
  }

  private func save(_ edit: (inout INIEditor) -> Void) throws -> OwnSettingsReceipt? {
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
    try file.save(changed.bytes)
    return try daemon?.hand(over: new.offer())
  }
}

extension OwnSettings {
  package func offer(isDryRun: Bool = false) -> OwnSettingsOffer {
    OwnSettingsOffer(file: file, text: text, isDryRun: isDryRun)
  }
}
