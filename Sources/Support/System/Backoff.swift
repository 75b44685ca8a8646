/// The waits between attempts, in microseconds. They double from a tenth of a second up to a limit.
package struct Backoff {
  private static let shortest: Int64 = 100_000

  private let longest: Int64
  private var wait = shortest

  package init(longest: Int64 = 5_000_000) { self.longest = longest }

  package mutating func next() -> Int64 {
    defer { wait = min(wait * 2, longest) }
    return wait
  }

  /// An attempt has worked.
  package mutating func reset() { wait = Self.shortest }
}
