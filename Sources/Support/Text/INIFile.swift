/// The syntax of a configuration file, as people type it. What sections and keys mean is up to the caller.
package struct INIFile: Sendable {
  package static let maximumBytes = 1 << 20
  package static let maximumLineBytes = 64 << 10

  /// `[name label]` and the entries under it.
  package struct Section: Sendable {
    /// In lower case.
    package var name: String
    package var label: String
    package var place: Place
    package var entries: [INIEntry] = []

    /// Reads every entry, and returns all that is wrong.
    package func faults(reading read: (INIEntry) throws(Fault) -> Void) -> [Fault] {
      entries.compactMap { entry in
        do throws(Fault) { try read(entry) } catch { return error }
        return nil
      }
    }
  }

  package private(set) var sections: [Section] = []
  /// Reading goes on after a fault, so that one run reports them all.
  package private(set) var faults: [Fault] = []
  /// The entries under a broken header belong to no section.
  private var isUnderBrokenHeader = false

  package init(_ bytes: [UInt8], file: String) {
    if let cause = whyNotText(bytes) {
      faults = [Fault(cause, at: Place(file: file, line: 1))]
      return
    }
    let lines = bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false).flatMap { line in
      line.dropLast(line.last == 13 ? 1 : 0).split(separator: 13, omittingEmptySubsequences: false)
    }
    for (index, line) in lines.enumerated() {
      do { try read(line, at: Place(file: file, line: index + 1)) } catch { faults.append(error) }
    }
  }

  private mutating func read(_ bytes: ArraySlice<UInt8>, at place: Place) throws(Fault) {
    guard bytes.count <= Self.maximumLineBytes else {
      throw Fault("the line is longer than the limit of \(Self.maximumLineBytes >> 10) KiB", at: place)
    }
    let line = String(decoding: bytes.dropFirst(bytes.starts(with: byteOrderMark) ? 3 : 0), as: UTF8.self).trimmed
    guard let first = line.first, !first.startsComment else { return }
    if first == "[" { return try readHeader(line, at: place) }
    guard let equals = line.firstIndex(of: "="), equals != line.startIndex else {
      throw Fault("expected 'key = value' or a [section], not \(line.quoted)", at: place)
    }
    let key = String(line[..<equals].trimmed.lowercased().map { $0 == "_" ? "-" : $0 })
    let entry = INIEntry(key: key, verbatim: line[equals...].dropFirst().trimmed, place: place)
    guard String(validating: bytes, as: UTF8.self) != nil || !entry.value.contains("\u{fffd}") else {
      throw entry.fault("the value is not UTF-8")
    }
    guard !isUnderBrokenHeader else { return }
    guard !sections.isEmpty else { throw Fault("\(key.quoted) stands before any [section]", at: place) }
    sections[sections.count - 1].entries.append(entry)
  }

  private mutating func readHeader(_ line: String, at place: Place) throws(Fault) {
    isUnderBrokenHeader = true
    guard let close = line.firstIndex(of: "]") else { throw Fault("the section's name has no closing ']'", at: place) }
    let rest = line[close...].dropFirst().trimmed
    guard rest.first?.startsComment ?? true else { throw Fault("unexpected \(rest.quoted) after ']'", at: place) }
    let title = line[..<close].dropFirst().trimmed
    let name = title.prefix { !$0.isWhitespace }
    sections.append(Section(name: name.lowercased(), label: title[name.endIndex...].trimmed.unquoted, place: place))
    isUnderBrokenHeader = false
  }
}

package let byteOrderMark: [UInt8] = [0xef, 0xbb, 0xbf]

/// Why these bytes, the start of a file, cannot be read as text; nil if they can.
package func whyNotText(_ bytes: some Collection<UInt8>) -> String? {
  if bytes.starts(with: [0xff, 0xfe]) || bytes.starts(with: [0xfe, 0xff]) {
    return "the file is UTF-16; save it as UTF-8"
  }
  if bytes.starts(with: [0x1f, 0x8b]) { return "this is a binary file, compressed with gzip; unpack it first" }
  return bytes.contains(0) ? "this is a binary file, not text" : nil
}
