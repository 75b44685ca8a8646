extension Card {
  /// A PNG file of the agent's own writing, which goes with the last card that shows it.
  package final class Image: Equatable, Sendable {
    /// The most room that one gets, in logical pixels.
    package static let largest = (width: 560, height: 560)

    package let path: String
    /// In logical pixels.
    package let size: [Double]
    private let remove: @Sendable () -> Void

    package init(path: String, size: [Double], remove: @escaping @Sendable () -> Void) {
      self.path = path
      self.size = size
      self.remove = remove
    }

    deinit { remove() }

    package static func == (one: Image, other: Image) -> Bool { one === other }
  }
}
