/// The lines of a configuration file, which may end in LF, CRLF or CR.
struct INILines: Sequence, IteratorProtocol, Sendable {
  private var rest: ArraySlice<UInt8>
  private let file: String
  private var number = 0

  init(_ bytes: [UInt8], file: String) {
    rest = bytes[...]
    self.file = file
  }

  mutating func next() -> INILine? {
    guard !rest.isEmpty else { return nil }
    let line = rest.prefix { $0 != UInt8(ascii: "\n") && $0 != UInt8(ascii: "\r") }
    rest = rest[line.endIndex...]
    rest = rest.dropFirst(rest.starts(with: "\r\n".utf8) ? 2 : 1)
    number += 1
    return INILine(bytes: line, place: Place(file: file, line: number))
  }

  /// Reads the entries down to the next header, and returns what is wrong with them.
  func faults(reading read: (INIEntry) throws(Fault) -> Void) -> [Fault] {
    var faults: [Fault] = []
    for line in self {
      guard !line.isHeader, faults.count <= Faults.limit else { break }
      do { if let entry = try line.entry() { try read(entry) } } catch { faults.append(error) }
    }
    return faults
  }
}

struct INILine {
  let bytes: ArraySlice<UInt8>
  let place: Place

  var isHeader: Bool { bytes.contains(UInt8(ascii: "[")) && (try? text())?.first == "[" }

  func header() throws(Fault) -> (name: String, label: String) {
    let line = try text().withoutInvisibles
    guard let close = line.firstIndex(of: "]") else { throw Fault("the section's name has no closing ']'", at: place) }
    let rest = line[close...].dropFirst().trimmed
    guard rest.first?.startsComment ?? true else { throw Fault("unexpected \(rest.quoted) after ']'", at: place) }
    let title = line[..<close].dropFirst().trimmed
    let name = title.prefix { !$0.isWhitespace }
    return (name.lowercased(), title[name.endIndex...].trimmed.unquoted)
  }

  /// Nil for an empty line or a comment.
  func entry() throws(Fault) -> INIEntry? {
    let line = try text()
    guard let first = line.first, !first.startsComment else { return nil }
    guard let equals = line.firstIndex(of: "="), equals != line.startIndex else {
      throw Fault("expected 'key = value' or a [section], not \(line.quoted)", at: place)
    }
    let key = String(line[..<equals].forMatching.trimmed.map { $0 == "_" ? "-" : $0 })
    let entry = INIEntry(key: key, verbatim: line[equals...].dropFirst().trimmed, place: place)
    guard String(validating: bytes, as: UTF8.self) != nil || !entry.value.contains("\u{fffd}") else {
      throw entry.fault("the value is not UTF-8")
    }
    return entry
  }

  private func text() throws(Fault) -> String {
    guard bytes.count <= INIFile.maximumLineBytes else {
      throw Fault("the line is longer than the limit of \(INIFile.maximumLineBytes >> 10) KiB", at: place)
    }
    let scalars = String(decoding: bytes, as: UTF8.self).unicodeScalars
    return Substring(scalars.drop { $0.isInvisible || $0.properties.isWhitespace }).trimmed
  }
}
