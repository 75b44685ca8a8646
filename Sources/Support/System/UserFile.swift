import Glibc
import PeekPopText

/// A file in the user's home as it was read, which other programs and the user may change at any time.
package struct UserFile: Sendable {
  /// The file is no longer as it was read, so saving would lose someone's edit.
  package struct Conflict: Error, CustomStringConvertible {
    package let description: String
  }

  /// Each conflict means that another writer has finished, so only a program that never stops gets this far.
  private static let mostConflicts = 100

  package let path: String
  /// Nil if there is no file.
  package let bytes: [UInt8]?

  package init(_ path: String) throws(Faults) {
    self.path = path
    bytes = Files.isPresent(path) ? try ConfigurationFile.bytes(of: path) : nil
  }

  /// Runs `edit`, which reads a file and saves it. After a conflict it starts over from what the other writer left.
  package static func editing<Value>(_ edit: () throws -> Value) throws -> Value {
    for _ in 0..<mostConflicts {
      do { return try edit() } catch is Conflict {}
    }
    return try edit()
  }

  /// Replaces the file in one step, or makes it and its folders. Nil removes it.
  package func save(_ new: [UInt8]?) throws {
    // Replacing needs only a writable folder, and would go over the head of someone who has protected the file.
    if Files.isPresent(path) { try systemCall("write to \(path)") { access(path, W_OK) } }
    try Files.makeFolder(Files.folder(of: path), mode: 0o700)
    // The folder is locked, since the file itself is replaced. Where there are no locks, comparing still helps.
    let folder = try FileDescriptor(path: Files.folder(of: path), flags: O_RDONLY | O_DIRECTORY)
    defer { folder.close() }
    for _ in 0..<500 {
      if flock(folder.raw, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK { break }
      usleep(10_000)
    }
    guard try UserFile(path).bytes == bytes else {
      throw Conflict(description: "another program keeps changing \(path)")
    }
    if let new { try Files.replace(path, with: new) } else { try systemCall("remove \(path)") { unlink(path) } }
  }
}
