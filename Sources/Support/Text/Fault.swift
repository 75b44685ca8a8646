/// Something wrong in a file, printed as `FILE:LINE: cause`.
package struct Fault: Error, Equatable, Sendable, CustomStringConvertible {
  package var place: Place
  package var cause: String

  package init(_ cause: String, at place: Place) {
    self.cause = cause
    self.place = place
  }

  package var description: String { "\(place): \(cause)" }
}

/// Every fault that was found, one to a line.
package struct Faults: Error, Equatable, Sendable, CustomStringConvertible {
  package var all: [Fault]

  package init(_ all: [Fault]) { self.all = all }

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

  package var description: String { line.map { "\(file):\($0)" } ?? file }
}
