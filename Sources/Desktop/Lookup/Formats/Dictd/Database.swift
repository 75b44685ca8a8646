import Glibc
import PeekPopSystem
import PeekPopText

/// One dictd dictionary: an index of headwords, and the text that it points into.
struct Database {
  private let index: Index
  private let text: TextFile
  private let fileName: String

  init?(path: String) {
    guard let index = RandomAccessFile(path: path + ".index"),
      let text = TextFile(compressed: path + ".dict.dz") ?? TextFile(plain: path + ".dict")
    else { return nil }
    self.index = Index(index)
    self.text = text
    fileName = String(path.split(separator: "/").last ?? "")
  }

  /// What the dictionary calls itself.
  var title: String {
    let lines = (texts(for: "00-database-short") + texts(for: "00databaseshort")).first?.split(separator: "\n") ?? []
    let title = lines.map(\.trimmed).first { !$0.isEmpty && !$0.hasPrefix("00") } ?? fileName
    return String(title.prefix(100)).replacing(" (r)", by: "®")
  }

  func texts(for headword: String) -> [String] {
    index.places(of: headword).compactMap(text.read).map { bytes in
      let printable = bytes.map { $0 == UInt8(ascii: "\t") ? UInt8(ascii: " ") : $0 }.filter {
        $0 >= 32 || $0 == UInt8(ascii: "\n")
      }
      return String(decoding: printable, as: UTF8.self)
    }
  }
}

/// Reads with `pread`. A mapped file would stay resident, and would end the process if it were cut short.
struct RandomAccessFile {
  let size: Int
  private let file: FileDescriptor

  init?(path: String) {
    guard let file = try? FileDescriptor(path: path, flags: O_RDONLY | O_NONBLOCK), file.isRegularFile else {
      return nil
    }
    self.file = file
    size = lseek(file.raw, 0, SEEK_END)
  }

  /// Fewer bytes at the end of the file, and none after an error.
  func read(_ count: Int, at offset: Int) -> [UInt8] {
    var bytes = [UInt8](repeating: 0, count: count)
    guard case .bytes(let filled) = bytes.withUnsafeMutableBytes({ file.read(into: $0, at: offset) }) else { return [] }
    bytes.removeLast(count - filled)
    return bytes
  }
}
