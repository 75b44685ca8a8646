import PeekPopSystem
import PeekPopText

/// The user's `agent.conf`, for the tools that change it. All else in it stays byte for byte.
package struct BindingsFile: Sendable {
  package let configuration: AgentConfiguration
  package let editor: INIEditor
  private let file: UserFile

  /// - Parameter named: A file in place of the usual one.
  package init(named: String? = nil) throws {
    file = try UserFile(named ?? AgentConfiguration.userPath())
    // The user's file hides the system's, so a new one starts as a copy of that.
    let system = file.bytes == nil && named == nil ? AgentConfiguration.path() : nil
    let bytes = try file.bytes ?? system.map(ConfigurationFile.bytes(of:)) ?? []
    editor = INIEditor(bytes, file: file.path)
    configuration = try AgentConfiguration(bytes, file: system ?? file.path)
  }

  /// Reads the file for `edit`, which may save it. If another program saves it meanwhile, `edit` starts over from that.
  package static func edit<Value>(named: String? = nil, _ edit: (BindingsFile) throws -> Value) throws -> Value {
    try UserFile.editing { try edit(BindingsFile(named: named)) }
  }

  /// Also the actions, and those that are switched off.
  package var bindings: [Binding] { configuration.allBindings }
  package var path: String { editor.file }

  /// Those that are switched on.
  package func bindings(of recipe: Recipe) -> [Binding] { bindings.filter { $0.recipe == recipe && $0.isEnabled } }

  /// The sections of these bindings as they stand in the file.
  package func text(of bindings: [Binding]) -> String {
    bindings.map { editor.text(ofSection: $0.header) }.joined(separator: "\n")
  }

  package func remove(_ removed: [Binding]) throws {
    try save { editor in
      for header in removed.map(\.header).sorted(by: >) { editor.removeSection(header) }
    }
  }

  /// Writes only a file that the agent would accept.
  package func save(_ edit: (inout INIEditor) throws -> Void) throws {
    var changed = editor
    try edit(&changed)
    _ = try AgentConfiguration(changed.bytes, file: path)
    try file.save(changed.bytes)
  }
}
