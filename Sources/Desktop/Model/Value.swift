/// Something written in a text that is more than a word.
package struct Value: Equatable, Sendable {
  package enum Meaning: Equatable, Sendable {
    /// Days since 1970.
    case day(Int)
    /// Seconds since 1970.
    case moment(Int)
    /// A time of day today, in seconds after midnight, in a zone that is `offset` seconds ahead of UTC.
    case time(Int, offset: Int)
    /// The same amount in the other system's units.
    case measure(Double, unit: String)
    case colour(red: Int, green: Int, blue: Int)
    case mail
    /// Its digits, after a plus sign if it has a country's code.
    case phone(String)
  }

  package let written: String
  package let meaning: Meaning

  package init(_ written: String, _ meaning: Meaning) {
    self.written = written
    self.meaning = meaning
  }
}
