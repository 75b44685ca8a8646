import CZlib
import Glibc
import PeekPopSystem
import PeekPopText

/// A description, an index, perhaps a list of other forms, and entries made of typed fields.
struct StarDict: DictionaryFormat {
  static let ending = ".ifo"
  static let otherEndings = [".idx", ".idx.gz", ".syn", ".syn.dz", ".dict", ".dict.dz"]

  private let stem: String
  private let facts: [String: String]
  private let text: TextFile

  init(stem: String) throws(Damage) {
    self.stem = stem
    let bytes = try RandomAccessFile(path: stem + Self.ending).read(64 << 10, at: 0)
    let lines = String(decoding: bytes, as: UTF8.self).split(whereSeparator: \.isNewline).map(\.trimmed)
    guard lines.first?.hasSuffix("StarDict's dict ifo file") == true else {
      throw Damage("it is no StarDict description")
    }
    facts = Dictionary(lines.compactMap { $0.cut(at: "=") }.map { ($0.trimmed, $1.trimmed) }) { $1 }
    text = try TextFile(stem: stem)
  }

  func list(_ take: (String, [UInt8]?) throws -> Void) throws -> Colophon {
    guard let index = try unpacked(".idx") ?? unpacked(".idx.gz") else { throw Damage("its .idx file is missing") }
    var reader = ByteReader(index)
    var places: [[UInt8]] = []
    while !reader.rest.isEmpty {
      let headword = try reader.terminated()
      let offset = try reader.number(width: facts["idxoffsetbits"] == "64" ? 8 : 4)
      let length = try reader.number(width: 4)
      guard offset + length <= text.size else { throw Damage("its index points beyond its text") }
      places.append(ByteReader.place(offset, length) + headword)
      try take(String(decoding: headword, as: UTF8.self), places.last)
    }
    reader = ByteReader(try unpacked(".syn") ?? unpacked(".syn.dz") ?? [])
    while !reader.rest.isEmpty {
      let (form, number) = (try reader.terminated(), try reader.number(width: 4))
      guard number < places.count else { throw Damage("its .syn file points beyond its index") }
      try take(String(decoding: form, as: UTF8.self), places[number])
    }
    let pair = facts["lang"]?.split(separator: "-").map(String.init) ?? []
    return Colophon(title: facts["bookname"], language: pair.first, target: pair.last)
  }

  func entries(at place: [UInt8], listedAs listed: String) -> [Entry] {
    var place = ByteReader(place)
    var fields = ByteReader(text.read(at: place.placeNumber(), count: place.placeNumber()))
    let headword = String(decoding: place.rest, as: UTF8.self)
    var types = Array((facts["sametypesequence"] ?? "").utf8)[...]
    let statesTypes = types.isEmpty
    var page = Page()
    while !fields.rest.isEmpty, let type = statesTypes ? try? fields.take(1).first : types.popFirst() {
      let kind = Character(Unicode.Scalar(type))
      // The last of a stated sequence has no end mark, and capitals are pictures and sounds.
      let isLast = !statesTypes && types.isEmpty
      let bytes = isLast ? nil : kind.isUppercase ? try? fields.take(fields.number(width: 4)) : try? fields.terminated()
      let field = String(decoding: bytes ?? (try? fields.take(fields.rest.count)) ?? [], as: UTF8.self)
      switch kind {
      case "m", "l", "w": page.add(plain: field)
      case "t", "y": page.pronunciation = field
      case "h": page.add(markup: field, dialect: .html)
      case "g", "k": page.add(markup: field, dialect: .pango)
      case "x": page.add(markup: field, dialect: .xdxf)
      default: break
      }
    }
    var entry = page.entry(for: headword)
    if listed != headword { entry.forms = [listed] }
    return [entry]
  }

  /// zlib reads a file that is not packed as it is.
  private func unpacked(_ ending: String) throws(Damage) -> [UInt8]? {
    guard Files.exists(stem + ending) else { return nil }
    let source = try RandomAccessFile(path: stem + ending)
    guard source.size <= Limit.partBytes else { throw .oversized }
    lseek(source.descriptor.raw, 0, SEEK_SET)
    let file = gzdopen(dup(source.descriptor.raw), "rb")
    defer { gzclose(file) }
    var bytes: [UInt8] = []
    var chunk = [UInt8](repeating: 0, count: 1 << 16)
    while case let count = gzread(file, &chunk, UInt32(chunk.count)), count != 0 {
      guard count > 0 else { throw Damage("its \(ending) file cannot be unpacked") }
      guard bytes.count < Limit.partBytes else { throw .oversized }
      bytes += chunk[..<Int(count)]
    }
    return bytes
  }
}
