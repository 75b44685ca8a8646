/// Cuts a byte stream into Varlink's NUL-terminated messages.
package struct MessageFramer: Sendable {
  package struct TooLong: Error {}

  private let limit: Int
  private var bytes: [UInt8] = []
  private var start = 0
  private var searched = 0

  /// - Parameter limit: The most bytes that one message may have.
  package init(limit: Int) { self.limit = limit }

  package mutating func append(_ more: some Sequence<UInt8>) {
    bytes.removeFirst(start)
    searched -= start
    start = 0
    bytes += more
  }

  /// The next whole message without its NUL, or nil if more bytes are needed.
  package mutating func next() throws(TooLong) -> [UInt8]? {
    let end = bytes[searched...].firstIndex(of: 0)
    guard (end ?? bytes.count) - start <= limit else { throw TooLong() }
    guard let end else {
      searched = bytes.count
      return nil
    }
    defer {
      start = end + 1
      searched = end + 1
    }
    return Array(bytes[start..<end])
  }
}
