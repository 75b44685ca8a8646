/// The syntax of a configuration file, as people type it. What sections and keys mean is up to the caller.
///
/// Lines are parsed as they are asked for, so a file full of faults costs no more than the few that are reported.
package struct INIFile: Sendable {
  package static let maximumBytes = 1 << 20
  package static let maximumLineBytes = 64 << 10

  /// `[name label]` and the entries under it.
  package struct Section: Sendable {
    /// In lower case.
    package var name: String
    package var label: String
    package var place: Place
    /// From below the header to the end of the file.
    fileprivate var lines: INILines

    /// Reads the entries, and returns what is wrong. It stops once there are more faults than are reported.
    package func faults(reading read: (INIEntry) throws(Fault) -> Void) -> [Fault] { lines.faults(reading: read) }

    /// Those that are well formed.
    package var entries: [INIEntry] { lines.prefix { !$0.isHeader }.compactMap { try? $0.entry() } }
  }

  package let name: String
  private let bytes: [UInt8]

  package init(_ bytes: [UInt8], file: String) {
    self.bytes = bytes
    name = file
  }

  /// The sections whose headers are well formed.
  package var sections: some Sequence<Section> { headers.lazy.compactMap { try? $0.get() } }

  /// The headers and entries alone, each on the line that it has here. No value may be one that is read verbatim.
  package var withoutComments: String {
    var lines = INILines(bytes, file: name).map { line in
      if line.isHeader, let title = try? line.header() { return "[" + "\(title.name) \(title.label)".trimmed + "]" }
      return (try? line.entry()).map { "\($0.key)=\($0.uncommented)" } ?? ""
    }
    while lines.last?.isEmpty == true { lines.removeLast() }
    return lines.joined(separator: "\n")
  }

  /// Reads the sections, and returns what is wrong in the file, in the order of its lines.
  /// It stops once there are more faults than are reported.
  package func faults(reading read: (Section) -> [Fault]) -> [Fault] {
    if let cause = whyNotText(bytes) { return [Fault(cause, at: Place(file: name, line: 1))] }
    var faults = INILines(bytes, file: name).faults { entry throws(Fault) in
      throw Fault("\(entry.key.quoted) stands before any [section]", at: entry.place)
    }
    var headers = headers.makeIterator()
    while faults.count <= Faults.limit, let header = headers.next() {
      do { faults += read(try header.get()) } catch { faults.append(error) }
    }
    return faults.sorted { $0.place.line ?? 0 < $1.place.line ?? 0 }
  }

  private var headers: some Sequence<Result<Section, Fault>> {
    sequence(state: INILines(whyNotText(bytes) == nil ? bytes : [], file: name)) { lines in
      while let line = lines.next() {
        guard line.isHeader else { continue }
        return Result { () throws(Fault) in
          let title = try line.header()
          return Section(name: title.name, label: title.label, place: line.place, lines: lines)
        }
      }
      return nil
    }
  }
}
