/// Something wrong in a file, printed as `FILE:LINE: cause`.
package struct Fault: Error, Equatable, Sendable, CustomStringConvertible {
  package var place: Place
  package var cause: String

  package init(_ cause: String, at place: Place) {
    self.cause = cause
    self.place = place
  }

  package var description: String { "\(place): \(cause.printable)" }
}

/// The faults that were found, one to a line.
package struct Faults: Error, Equatable, Sendable, CustomStringConvertible {
  /// How many are reported. Readers stop looking at the one after.
  package static let limit = 50

  /// Up to `limit` faults, and then one that says that there are more.
  package let all: [Fault]

  package init(_ found: [Fault]) {
    let more = found.dropFirst(Self.limit).prefix(1).map {
      Fault("there are more faults from here on; only the first \(Self.limit) are shown", at: $0.place)
    }
    all = found.prefix(Self.limit) + more
  }

  package var description: String { all.map(\.description).joined(separator: "\n") }
}

/// A line of a file, or the whole file.
package struct Place: Equatable, Sendable, CustomStringConvertible {
  package var file: String
  package var line: Int?

  package init(file: String, line: Int? = nil) {
    self.file = file
    self.line = line
  }

  package var description: String { file.printable + (line.map { ":\($0)" } ?? "") }
}
