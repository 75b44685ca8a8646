/// A `.index` file: sorted lines of a headword, an offset and a length, with tabs between them.
struct Index {
  private struct Line {
    var fields: [ArraySlice<UInt8>]
    var end: Int
  }

  private static let longestLine = 1024
  private static let mostEntries = 16
  private static let longestEntry = 128 << 10
  private static let digits = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)

  private let file: RandomAccessFile
  /// Whether punctuation counts in the order of the lines. A dictionary says so by having a certain headword.
  private var sortsByAllCharacters = true

  init(_ file: RandomAccessFile) {
    self.file = file
    sortsByAllCharacters = !places(of: "00-database-allchars").isEmpty || !places(of: "00databaseallchars").isEmpty
  }

  /// Where the entries of a headword are in the text. Case is ignored.
  func places(of headword: String) -> [Range<Int>] {
    let wanted = key(Array(headword.utf8)[...])
    guard !wanted.isEmpty else { return [] }
    var low = 0
    var high = file.size
    while low < high {
      let middle = low + (high - low) / 2
      if let line = line(from: middle), key(line.fields[0]).lexicographicallyPrecedes(wanted) {
        low = line.end
      } else {
        high = middle
      }
    }
    let lines = sequence(state: low) { offset -> Line? in
      let line = line(from: offset)
      offset = line?.end ?? offset
      return line
    }
    let places = lines.prefix(Self.mostEntries).prefix { key($0.fields[0]) == wanted }.compactMap(Self.place)
    return places.reduce(into: []) { if !$0.contains($1) { $0.append($1) } }
  }

  /// The first line that begins at `offset` or after it.
  private func line(from offset: Int) -> Line? {
    let newline = UInt8(ascii: "\n")
    let bytes =
      offset == 0 ? [newline] + file.read(Self.longestLine, at: 0) : file.read(2 * Self.longestLine, at: offset - 1)
    guard let before = bytes.firstIndex(of: newline), before + 1 < bytes.count else { return nil }
    let text = bytes[(before + 1)...].prefix { $0 != newline }
    return Line(
      fields: text.split(separator: UInt8(ascii: "\t"), omittingEmptySubsequences: false), end: offset + text.endIndex)
  }

  private func key(_ headword: ArraySlice<UInt8>) -> [UInt8] {
    let text = String(decoding: headword, as: UTF8.self).lowercased()
    return Array((sortsByAllCharacters ? text : text.filter { $0.isLetter || $0.isNumber || $0 == " " }).utf8)
  }

  private static func place(on line: Line) -> Range<Int>? {
    guard line.fields.count >= 3, let offset = number(line.fields[1]), let length = number(line.fields[2]) else {
      return nil
    }
    return offset..<offset + min(length, longestEntry)
  }

  /// A number in base 64. A line may end in a carriage return.
  private static func number(_ field: ArraySlice<UInt8>) -> Int? {
    let text = field.prefix { $0 != UInt8(ascii: "\r") }
    let values = text.compactMap(digits.firstIndex)
    return values.count == text.count && (1...8).contains(text.count) ? values.reduce(0) { $0 * 64 + $1 } : nil
  }
}
