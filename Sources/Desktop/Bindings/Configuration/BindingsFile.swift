import Glibc
import PeekPopSystem
import PeekPopText

/// The user's `agent.conf`, for adding and removing recipes. All else in it stays byte for byte.
package struct BindingsFile {
  package let path: String
  package let bindings: [Binding]
  private let bytes: [UInt8]
  private let exists: Bool

  /// - Parameter named: A file in place of the usual one.
  package init(named: String? = nil) throws {
    guard let path = named ?? AgentConfiguration.userPath() else {
      throw Fault("there is no place for it, as neither XDG_CONFIG_HOME nor HOME is set", at: Place(file: "agent.conf"))
    }
    self.path = path
    exists = AgentConfiguration.isPresent(path)
    // The user's file hides the system's, so a new one starts as a copy of that.
    let origin = exists ? path : named == nil ? AgentConfiguration.path() : nil
    bytes = try origin.map(ConfigurationFile.bytes(of:)) ?? []
    bindings = try AgentConfiguration(bytes, file: origin ?? path).bindings
  }

  package func bindings(of recipe: Recipe) -> [Binding] { bindings.filter { $0.recipe == recipe } }

  package func append(_ section: String) throws {
    let gap = bytes.isEmpty ? "" : bytes.last == UInt8(ascii: "\n") ? "\n" : "\n\n"
    try save(bytes + (gap + section).utf8)
  }

  /// The sections of these bindings as they stand in the file.
  package func text(of removed: [Binding]) -> String {
    let lines = Self.lines(of: bytes)
    return removed.map {
      String(decoding: lines[($0.lines.lowerBound - 1)..<$0.lines.upperBound].joined(), as: UTF8.self)
    }
    .map(\.trimmed).joined(separator: "\n\n") + "\n"
  }

  package func remove(_ removed: [Binding]) throws { try save(Self.bytes(bytes, without: removed)) }

  /// Each section goes with the empty line that `append` has put before it.
  static func bytes(_ bytes: [UInt8], without removed: [Binding]) -> [UInt8] {
    var lines = lines(of: bytes)
    for binding in removed.sorted(by: { $0.lines.lowerBound > $1.lines.lowerBound }) {
      let header = binding.lines.lowerBound - 1
      let followsGap = header > 0 && lines[header - 1].allSatisfy("\r\n".utf8.contains)
      lines.removeSubrange((followsGap ? header - 1 : header)..<binding.lines.upperBound)
    }
    return Array(lines.joined())
  }

  /// With their endings, and counted as `INIFile` counts them.
  private static func lines(of bytes: [UInt8]) -> [ArraySlice<UInt8>] {
    let newline = UInt8(ascii: "\n")
    let ends = bytes.indices.filter { index in
      bytes[index] == newline || (bytes[index] == UInt8(ascii: "\r") && bytes.dropFirst(index + 1).first != newline)
    }
    let starts = [0] + ends.map { $0 + 1 }
    return zip(starts, starts.dropFirst() + [bytes.count]).map { bytes[$0..<$1] }
  }

  private func save(_ new: [UInt8]) throws {
    // Replacing needs only a writable folder, and would go over the head of someone who has protected the file.
    if exists { try systemCall("write to \(path)") { access(path, W_OK) } }
    try Files.makeFolder(Files.folder(of: path), mode: 0o700)
    try Files.replace(path, with: new)
  }
}
