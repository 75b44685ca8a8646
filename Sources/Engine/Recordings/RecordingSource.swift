import Glibc
import PeekPopSystem
import PeekPopText

/// The bytes of a recording.
package struct RecordingSource: Sendable {
  /// Some thirty hours of one finger that never rests.
  static let maximumFileBytes = 4 << 30

  private enum Storage {
    case file(FileDescriptor)
    case stream(FileDescriptor)
    case bytes([UInt8])
  }

  package let name: String
  private let storage: Storage

  package init(bytes: [UInt8], name: String) { self.init(name: name, storage: .bytes(bytes)) }

  /// Opens a file, or standard input for `-`.
  package init(path: String) throws(Fault) {
    let name = path == "-" ? "<stdin>" : path
    let file: FileDescriptor
    do { file = path == "-" ? .standardInput : try FileDescriptor(path: path) } catch {
      throw Fault("cannot read the file: \(error.reason)", at: Place(file: name))
    }
    var status = stat()
    let isWholeFile = file.isRegularFile && lseek(file.raw, 0, SEEK_CUR) == 0 && fstat(file.raw, &status) == 0
    guard status.st_size <= Self.maximumFileBytes else { throw Self.tooLarge(name) }
    self.init(name: name, storage: isWholeFile ? .file(file) : .stream(file))
  }

  private init(name: String, storage: Storage) {
    self.name = name
    self.storage = storage
  }

  /// False for a pipe, whose bytes come only once.
  package var canBeReread: Bool { if case .stream = storage { false } else { true } }

  /// Whether this is a file no larger than people paste.
  var isSmall: Bool {
    var byte = UInt8(0)
    return canBeReread && (try? withUnsafeMutableBytes(of: &byte) { try read(into: $0, at: 1 << 20) }) == 0
  }

  /// Reads from `offset`, which a pipe ignores. Zero is the end.
  func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws(Fault) -> Int {
    switch storage {
    case .bytes(let bytes):
      let part = bytes.dropFirst(offset).prefix(buffer.count)
      buffer.copyBytes(from: part)
      return part.count
    case .file(let file), .stream(let file):
      while true {
        switch canBeReread ? file.read(into: buffer, at: offset) : file.read(into: buffer) {
        case .bytes(let count): return count
        case .wouldBlock: file.wait(for: POLLIN)
        case .failed(let code):
          throw Fault("cannot read the file: \(SystemError("read", code: code).reason)", at: Place(file: name))
        }
      }
    }
  }

  /// The same bytes in a form that can be reread. A pipe goes to a temporary file, after the `head` already taken.
  func rereadable(after head: [UInt8]) throws(Fault) -> RecordingSource {
    guard !canBeReread else { return self }
    var chunk = head + [UInt8](repeating: 0, count: 1 << 16)
    var count = head.count
    var total = 0
    do {
      let copy = try Files.temporary()
      repeat {
        try chunk.prefix(count).withUnsafeBytes { try copy.writeAll($0, name: "a temporary file") }
        count = try chunk.withUnsafeMutableBytes { try read(into: $0, at: 0) }
        total += count
        guard total <= Self.maximumFileBytes else { throw Self.tooLarge(name) }
      } while count > 0
      return RecordingSource(name: name, storage: .file(copy))
    } catch {
      throw error as? Fault ?? Fault("\(error)", at: Place(file: name))
    }
  }

  private static func tooLarge(_ name: String) -> Fault {
    Fault("the file is larger than the limit of \(maximumFileBytes >> 30) GiB", at: Place(file: name, line: 1))
  }
}
