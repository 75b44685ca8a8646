/// Changes a configuration file that someone has written. What is not changed stays byte for byte.
///
/// A section is named by the number of its header's line, as in its `place`.
package struct INIEditor: Sendable {
  private struct Line {
    var bytes: [UInt8]
    /// Empty on a last line that has none.
    var ending: [UInt8]
  }

  package let file: String
  private var lines: [Line]
  private let newline: [UInt8]

  package init(_ bytes: [UInt8], file: String) {
    let found = Array(INILines(bytes, file: file))
    let starts = found.dropFirst().map(\.bytes.startIndex) + [bytes.count]
    self.file = file
    lines = zip(found, starts).map { Line(bytes: Array($0.bytes), ending: Array(bytes[$0.bytes.endIndex..<$1])) }
    newline = lines.first { !$0.ending.isEmpty }?.ending ?? [UInt8(ascii: "\n")]
  }

  package var bytes: [UInt8] { lines.flatMap { $0.bytes + $0.ending } }
  package var parsed: INIFile { INIFile(bytes, file: file) }

  /// The section's lines from its header to its last entry.
  package func text(ofSection header: Int) -> String {
    extent(of: header).map { String(decoding: lines[$0].bytes, as: UTF8.self) }.joined(separator: "\n").trimmed + "\n"
  }

  /// Adds lines at the end, after an empty one. Returns the number of the first.
  @discardableResult
  package mutating func append(section: String) -> Int {
    if !lines.isEmpty { insert("", at: lines.count) }
    let header = lines.count + 1
    for text in section.split(separator: "\n") { insert(String(text), at: lines.count) }
    return header
  }

  /// Gives a key a value of one line. A comment after the old value stays, unless the key is read verbatim.
  package mutating func set(_ key: String, to value: String, inSection header: Int, isVerbatim: Bool = false) {
    guard let (index, entry) = entries(in: header).last(where: { $0.entry.key == key }) else {
      return insert("\(key) = \(value)", at: extent(of: header).upperBound)
    }
    let old = range(of: isVerbatim ? entry.verbatim : entry.uncommented, inLine: index)
    lines[index].bytes.replaceSubrange(old, with: value.utf8)
  }

  /// Takes a key out. A comment after its value stays, as a line of its own.
  package mutating func remove(_ key: String, fromSection header: Int) {
    for (index, entry) in entries(in: header).reversed() where entry.key == key {
      guard entry.uncommented != entry.verbatim else {
        lines.remove(at: index)
        continue
      }
      let rest = lines[index].bytes[range(of: entry.uncommented, inLine: index).upperBound...]
      lines[index].bytes = Array(rest.drop { $0 == UInt8(ascii: " ") })
    }
  }

  package mutating func setTitle(_ title: String, ofSection header: Int) {
    let bytes = lines[header - 1].bytes
    guard let open = bytes.firstIndex(of: UInt8(ascii: "[")), let close = bytes.firstIndex(of: UInt8(ascii: "]"))
    else { return }
    lines[header - 1].bytes.replaceSubrange(open + 1..<close, with: title.utf8)
  }

  /// Takes a section out, with the empty line that `append` has put before it.
  ///
  /// - Parameter keepsComment: Asked for each comment line between the header and the last entry.
  package mutating func removeSection(_ header: Int, keepsComment: (String) -> Bool = { _ in false }) {
    var extent = extent(of: header)
    let kept = lines[extent].filter { line in
      let text = String(decoding: line.bytes, as: UTF8.self).trimmed
      return text.first?.startsComment == true && keepsComment(text)
    }
    if kept.isEmpty && header > 1 && lines[header - 2].bytes.isEmpty { extent = header - 2..<extent.upperBound }
    lines.replaceSubrange(extent, with: kept)
  }

  private func extent(of header: Int) -> Range<Int> { header - 1..<(entries(in: header).last?.index ?? header - 1) + 1 }

  private func entries(in header: Int) -> [(index: Int, entry: INIEntry)] {
    let body = (header..<lines.count).lazy.map { INILine(bytes: lines[$0].bytes[...], place: Place(file: file)) }
    return zip(header..., body.prefix { !$0.isHeader }).compactMap { index, line in
      (try? line.entry()).map { (index, $0) }
    }
  }

  private func range(of value: String, inLine index: Int) -> Range<Int> {
    let bytes = lines[index].bytes
    let afterEquals = bytes.drop { $0 != UInt8(ascii: "=") }.dropFirst()
    let start = afterEquals.indices.first { bytes[$0...].starts(with: value.utf8) }
    return start.map { $0..<$0 + value.utf8.count } ?? afterEquals.indices
  }

  private mutating func insert(_ text: String, at index: Int) {
    if index > 0 && lines[index - 1].ending.isEmpty { lines[index - 1].ending = newline }
    lines.insert(Line(bytes: Array(text.utf8), ending: newline), at: index)
  }
}
