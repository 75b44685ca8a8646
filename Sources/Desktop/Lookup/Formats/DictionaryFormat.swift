import CGIO
import Glibc
import PeekPopGLib
import PeekPopSystem

/// Why a dictionary cannot be used.
package struct Damage: Error, CustomStringConvertible {
  package let description: String

  init(_ description: String) { self.description = description }
}

/// A dictionary's files, open. They come from anywhere, so nothing in them is trusted.
protocol DictionaryFormat {
  /// Of the file that stands for the dictionary.
  static var ending: String { get }
  /// Of the files that may belong to it.
  static var otherEndings: [String] { get }

  /// - Parameter stem: The path without the ending.
  init(stem: String) throws(Damage)

  /// Tells each headword, with bytes by which `entries` finds it again. Nil stands for the bytes that were told last.
  func list(_ take: (_ headword: String, _ place: [UInt8]?) throws -> Void) throws -> Colophon
  func entries(at place: [UInt8], listedAs headword: String) -> [Entry]
}

/// What a dictionary says of itself.
struct Colophon {
  var title: String?
  var language: String?
  var target: String?
}

var dictionaryFormats: [any DictionaryFormat.Type] { [Dictd.self, StarDict.self, MDict.self, Yomitan.self] }

enum Limit {
  static let headwords = 10_000_000
  static let headwordBytes = 512
  /// Of what is read at once: an index, a block, or a part of an archive.
  static let partBytes = 256 << 20
  /// The rest of a longer entry is left out.
  static let entryBytes = 256 << 10
}

/// Reads with `pread`. A mapped file would end the process if it were cut short.
struct RandomAccessFile {
  let size: Int
  let descriptor: FileDescriptor

  init(path: String) throws(Damage) {
    do { descriptor = try FileDescriptor(path: path, flags: O_RDONLY | O_NONBLOCK) } catch { throw Damage("\(error)") }
    guard descriptor.isRegularFile else { throw Damage("\(path) is no plain file") }
    size = lseek(descriptor.raw, 0, SEEK_END)
  }

  /// Fewer bytes at the end of the file, and none after an error.
  func read(_ count: Int, at offset: Int) -> [UInt8] {
    var bytes = [UInt8](repeating: 0, count: max(min(count, size - offset), 0))
    guard case .bytes(let filled) = bytes.withUnsafeMutableBytes({ descriptor.read(into: $0, at: offset) }) else {
      return []
    }
    bytes.removeLast(bytes.count - filled)
    return bytes
  }

  func part(_ count: Int, at offset: Int = 0) throws(Damage) -> [UInt8] {
    guard count <= size - offset else { throw Damage("it is cut short") }
    guard count <= Limit.partBytes else { throw Damage.oversized }
    return read(count, at: offset)
  }
}

extension Damage {
  static let oversized = Damage("a part of it is over the limit of \(Limit.partBytes >> 20) MiB")
}

/// Takes big-endian numbers and runs of bytes off the front of some bytes.
struct ByteReader {
  private(set) var rest: ArraySlice<UInt8>

  init(_ bytes: [UInt8]) { rest = bytes[...] }

  mutating func take(_ count: Int) throws(Damage) -> ArraySlice<UInt8> {
    guard count <= rest.count else { throw Damage("it is cut short") }
    defer { rest = rest.dropFirst(count) }
    return rest.prefix(count)
  }

  /// Small enough that sums of them cannot overflow.
  mutating func number(width: Int) throws(Damage) -> Int {
    let number = try take(width).reduce(UInt64(0)) { $0 << 8 | UInt64($1) }
    guard number < 1 << 40 else { throw Damage("it states an impossible size") }
    return Int(number)
  }

  /// Up to a zero of that width, which is dropped.
  mutating func terminated(width: Int = 1) throws(Damage) -> ArraySlice<UInt8> {
    var end = rest.startIndex
    while end + width <= rest.endIndex, rest[end] != 0 || rest[end + width - 1] != 0 { end += width }
    return try take(end + width - rest.startIndex).dropLast(width)
  }

  /// The bytes that `number` reads back, at a width of `placeWidth`.
  static func place(_ numbers: Int...) -> [UInt8] {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(numbers.count * placeWidth)
    for number in numbers {
      for byte in (0..<placeWidth).reversed() { bytes.append(UInt8(truncatingIfNeeded: number >> (8 * byte))) }
    }
    return bytes
  }

  static let placeWidth = 5

  mutating func placeNumber() -> Int { (try? number(width: Self.placeWidth)) ?? 0 }
}
