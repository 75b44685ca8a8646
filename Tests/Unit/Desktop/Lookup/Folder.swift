import Glibc
import PeekPopDictionaries
import PeekPopModel
import PeekPopSystem
import Testing

/// A folder of dictionaries that a test writes.
final class Folder {
  let folder: String

  init() throws {
    var template = Array("/tmp/peekpop.XXXXXX".utf8CString)
    folder = String(cString: try #require(mkdtemp(&template)))
  }

  deinit {
    for name in (try? Files.names(in: folder)) ?? [] { unlink(folder + "/" + name) }
    rmdir(folder)
  }

  /// The index lists the entries in the order given.
  func add(_ name: String, compressed: Bool = true, _ entries: [(headword: String, text: String)]) throws {
    var text: [UInt8] = []
    var index = ""
    for entry in entries {
      index += "\(entry.headword)\t\(base64(text.count))\t\(base64(entry.text.utf8.count))\n"
      text += entry.text.utf8
    }
    try write(Array(index.utf8), to: name + ".index")
    try write(compressed ? dictzip(text) : text, to: name + (compressed ? ".dict.dz" : ".dict"))
  }

  func write(_ bytes: [UInt8], to name: String) throws {
    let file = try FileDescriptor(path: folder + "/" + name, flags: O_WRONLY | O_CREAT | O_TRUNC)
    try bytes.withUnsafeBytes { try file.writeAll($0, name: name) }
  }

  var shelf: Shelf { Shelf(folders: [folder], cache: nil) }

  func card(_ word: String, inFull: Bool = false) -> Card? {
    let card = Dictionaries(shelf).card(for: Term(word), inFull: inFull)
    return card.kind == .word ? card : nil
  }

  /// The title, then a line for each paragraph.
  func lines(_ word: String, inFull: Bool = false) -> [String] {
    guard let card = card(word, inFull: inFull) else { return [] }
    return [card.title ?? ""] + card.paragraphs.map { "\($0.label ?? $0.style.rawValue): \($0.text)" }
  }

  private func base64(_ number: Int) -> String {
    let digits = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
    return (number >= 64 ? base64(number / 64) : "") + String(digits[number % 64])
  }

  /// In deflate's stored blocks, so small that most entries span several.
  private func dictzip(_ text: [UInt8]) -> [UInt8] {
    func short(_ number: Int) -> [UInt8] { [UInt8(number & 255), UInt8(number >> 8 & 255)] }
    let chunks = stride(from: 0, to: text.count, by: 50).map { start -> [UInt8] in
      let piece = text[start...].prefix(50)
      return [[0], short(piece.count), short(~piece.count), Array(piece)].flatMap { $0 }
    }
    let field = ([1, 50, chunks.count] + chunks.map(\.count)).flatMap(short)
    let header: [[UInt8]] = [
      [0x1F, 0x8B, 8, 12, 0, 0, 0, 0, 0, 3], short(field.count + 4), Array("RA".utf8), short(field.count), field,
      Array("name\0".utf8),
    ]
    return (header + chunks).flatMap { $0 }
  }
}
